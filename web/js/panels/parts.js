// What the tabs' answers are built from.

/** @import { Child } from "../dom.js" */
/** @import { TextKey } from "../i18n.js" */
/** @import { Node } from "../study.js" */
/** @import { Color, Line } from "../types.js" */
import { act, app, play, playLine, show } from "../app.js";
import { button, html, stoneIcon } from "../dom.js";
import { t, word } from "../i18n.js";
import { drawPosition } from "../view.js";

const SHOWN_POINTS = 24;

/**
 * @param {string} text
 * @param {Color} [color] of the side that the news favours
 */
export const headline = (text, color) =>
  html("p", { class: "headline" }, color && stoneIcon(color), text);

/** @param {string} text */
export const hint = (text) => html("p", { class: "hint" }, text);

/** @param {{ nodes: number, ms: number }} work */
export const effort = ({ nodes, ms }) =>
  t("effort", { nodes, seconds: Number((ms / 1000).toFixed(ms < 1000 ? 3 : 1)) });

/** @param {{ done: number, total: number } | null} count null before the first report */
export const progressBar = (count) =>
  html("progress", { value: count?.done, max: count?.total, "aria-label": t("searching") });

/**
 * A list of points under a caption, keyed to their colour on the board.
 * @param {string} caption
 * @param {string} kind
 * @param {string[]} points
 * @param {(point: string) => unknown} choose
 * @returns {Child[]}
 */
export function pointList(caption, kind, points, choose = play) {
  if (points.length === 0) return [];
  const chips = points
    .slice(0, SHOWN_POINTS)
    .map((point) => button({ class: "chip", click: () => act(() => choose(point)) }, word(point)));
  const more = points.length > SHOWN_POINTS && hint(t("more", { n: points.length - SHOWN_POINTS }));
  return [
    html("p", { class: "caption" }, html("span", { class: `key ${kind}` }), caption),
    html("div", { class: `chips ${kind}`, role: "group", "aria-label": caption }, ...chips, more),
  ];
}

/** @param {Line | null} line */
function preview(line) {
  app.preview = line;
  drawPosition();
}

/**
 * A line from the position shown. Pointing at a move previews the line, and a click plays it.
 * @param {TextKey} caption
 * @param {string[]} moves
 * @returns {Child[]}
 */
export function moveLine(caption, moves) {
  if (moves.length === 0) return [];
  const { study, node } = app;
  const chips = moves.map((move, ply) => {
    const upTo = moves.slice(0, ply + 1);
    const actions = {
      click: () => act(() => study === app.study && playLine(node, upTo)),
      mouseenter: () => preview({ first: study.turn(node.depth), moves: upTo }),
    };
    const color = study.turn(node.depth + ply);
    return button({ class: "chip", ...actions }, stoneIcon(color), word(move));
  });
  const group = { role: "group", "aria-label": t(caption), mouseleave: () => preview(null) };
  return [
    html("p", { class: "caption" }, t(caption)),
    html("div", { class: "chips line", ...group }, ...chips),
  ];
}

/**
 * Shows `node` if it is still part of the study.
 * @param {Node} node
 */
export const visit = (node) =>
  act(
    () => node.path()[0] === app.study.root && show({ node: app.study.root.follow(node.moves()) }),
  );

/**
 * The way back to a position that was searched, while another is shown.
 * @param {Node | null} node
 */
export function wayBack(node) {
  if (!node || node === app.node || node.path()[0] !== app.study.root) return null;
  return button({ class: "link", "data-key": "back", click: () => visit(node) }, t("backToSearch"));
}

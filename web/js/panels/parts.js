// What the tabs' answers are built from.

/** @import { Child } from "../dom.js" */
/** @import { TextKey } from "../i18n.js" */
/** @import { Search } from "../search.js" */
/** @import { Node } from "../study.js" */
/** @import { Color, Step } from "../keys.js" */
/** @import { Line } from "../types.js" */
import { positionKey } from "../answers.js";
import { ask } from "../api.js";
import { act, app, show } from "../app.js";
import { button, html, stoneIcon } from "../dom.js";
import { play, playLine } from "../edits.js";
import { t, word } from "../i18n.js";
import { drawPosition } from "../view.js";

const SHOWN_POINTS = 24;
const KEPT_LINES = 500;

/**
 * @param {string} text
 * @param {Color} [color] of the side that the news is about
 */
export const headline = (text, color) =>
  html("p", { class: "headline" }, color && stoneIcon(color), text);

/** @param {string} text */
export const hint = (text) => html("p", { class: "hint" }, text);

/** @param {{ nodes: number, ms: number }} work */
export function effort({ nodes, ms }) {
  if (ms < 10) return t("briefEffort", { nodes });
  return t("effort", { nodes, seconds: Number((ms / 1000).toFixed(ms < 1000 ? 2 : 1)) });
}

/** @param {{ done: number, total: number } | null} [count] none before the first report */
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
  const chips = points.slice(0, SHOWN_POINTS).map((point) => {
    const click = () => act(() => choose(point));
    return button({ class: "chip", "data-key": `${kind} ${point}`, click }, word(point));
  });
  const more = points.length > SHOWN_POINTS && hint(t("more", { n: points.length - SHOWN_POINTS }));
  return [
    html("p", { class: "caption" }, html("span", { class: `key ${kind}` }), caption),
    html("div", { class: `chips ${kind}`, role: "group", "aria-label": caption }, ...chips, more),
  ];
}

/** @param {Line | null} line */
export function preview(line) {
  app.preview = line;
  drawPosition();
}

/** @type {Map<string, Step[]>} */
const namedLines = new Map();

/**
 * What each of `moves` makes. It is empty until goren has answered, and a line reads well without.
 * @param {Node} from
 * @param {string[]} line
 */
function stepsOf(from, line) {
  const question = { ...app.study.game(from), line };
  const key = JSON.stringify(question);
  if (!namedLines.has(key)) {
    if (namedLines.size > KEPT_LINES) namedLines.clear();
    namedLines.set(key, []);
    const take = (/** @type {{ steps: Step[] }} */ { steps }) => {
      namedLines.set(key, steps);
      app.panel.render();
    };
    ask("steps", question).then(take, () => namedLines.delete(key));
  }
  return namedLines.get(key) ?? [];
}

/** @type {Record<string, TextKey>} */
const MAKES = { five: "makesFive", four: "makesFour", three: "makesThree", vcf: "makesVcf" };

/** @param {Step | undefined} step */
function stepName(step) {
  const [point, foul] = Object.entries(step?.forbidden ?? {})[0] ?? [];
  if (point && foul) return t("blockForbidden", { point, reason: word(foul) });
  const makes = step?.forced && step.makes !== "four" ? "forced" : MAKES[step?.makes ?? ""];
  return makes && t(makes);
}

/**
 * A line with its threats named. Pointing at a move previews the line, and a click plays it.
 * @param {TextKey} caption
 * @param {string[]} moves
 * @returns {Child[]}
 */
export function moveLine(caption, moves, from = app.node) {
  if (moves.length === 0) return [];
  const { study, node } = app;
  const steps = stepsOf(from, moves);
  const chips = moves.map((move, ply) => {
    const upTo = moves.slice(0, ply + 1);
    const actions = {
      "data-key": `${caption} ${ply}`,
      click: () => act(() => app.study.has(from) && playLine(from, upTo)),
      mouseenter: () => from === node && preview({ first: study.turn(node.depth), moves: upTo }),
    };
    const [color, name] = [study.turn(from.depth + ply), stepName(steps[ply])];
    const label = [word(move), name && " ", name && html("small", {}, name)];
    return button({ class: "chip", ...actions }, stoneIcon(color), ...label);
  });
  const group = { role: "group", "aria-label": t(caption), mouseleave: () => preview(null) };
  return [
    html("p", { class: "caption" }, t(caption)),
    html("div", { class: "chips line", ...group }, ...chips),
  ];
}

/** @param {Search} search */
export const isShown = ({ of, key }) =>
  of.study === app.study && key === positionKey(app.study, app.node);

/**
 * Names the position of a search while another is shown, and leads back to it.
 * @param {Search | null} search
 * @returns {Child[]}
 */
export function elsewhere(search) {
  if (!search || isShown(search)) return [];
  const { study, node } = search.of;
  const key =
    study !== app.study ? "searchingOther" : node.parent ? "searchingAfter" : "searchingStart";
  const click = () => act(() => study.has(node) && show({ study, node }));
  return [
    hint(t(key, { n: node.depth, move: word(node.move) })),
    study.has(node) && button({ class: "link", "data-key": "back", click }, t("backToSearch")),
  ];
}

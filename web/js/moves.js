// The moves of the current line, the variations at hand, and the buttons that walk them.

/** @import { Node } from "./study.js" */
import { act, app, deleteMove, goTo, play, show } from "./app.js";
import { button, byId, fill, html, onClick, stoneIcon } from "./dom.js";
import { t, word } from "./i18n.js";
import { hint } from "./panels/parts.js";
import { signOn } from "./panels/review.js";
import { PASS } from "./points.js";

/**
 * What Undo (-1) or Redo (1) would do, if anything.
 * @param {-1 | 1} offset
 */
function stepAction(offset) {
  const depth = app.node.depth + offset;
  const isOnLine = depth >= 0 && depth <= app.tip.depth;
  return app.panel.step?.(offset) ?? (isOnLine ? () => goTo(depth) : null);
}

/** @param {-1 | 1} offset */
export const step = (offset) => act(() => stepAction(offset)?.());
export const toStart = () => act(() => goTo(0));
export const toEnd = () => act(() => goTo(app.tip.depth));

onClick("first", toStart);
onClick("undo", () => step(-1));
onClick("redo", () => step(1));
onClick("last", toEnd);
onClick("pass", () => act(() => play(PASS)));
onClick("delete", () => act(deleteMove));

/** @param {Node} node */
function moveButton(node) {
  const forks = (node.parent?.children.length ?? 0) > 1;
  return button(
    {
      class: `move${forks ? " forks" : ""}${node.content.comment ? " commented" : ""}`,
      "aria-current": String(node === app.node),
      // The arrow keys walk the list, so Tab need not stop at every move.
      tabindex: node === app.node ? 0 : -1,
      "data-key": node === app.node ? "current" : undefined,
      click: () => act(() => goTo(node.depth)),
    },
    html("span", { class: "number" }, `${node.depth} `),
    stoneIcon(app.study.turn(node.depth - 1)),
    html("span", { class: "point" }, word(node.move), signOn(node)),
  );
}

/**
 * @param {string} caption
 * @param {Node[]} nodes
 */
function branches(caption, nodes) {
  if (nodes.length < 2) return null;
  const line = app.tip.path();
  const chips = nodes.map((node) => {
    const state = { "aria-pressed": String(line[node.depth] === node) };
    const click = () => act(() => node.path()[0] === app.study.root && show({ node }));
    return button({ class: "chip", ...state, click }, word(node.move));
  });
  return html(
    "div",
    { class: "chips", role: "group", "aria-label": caption },
    hint(caption),
    ...chips,
  );
}

export function drawMoves() {
  const { node, tip } = app;
  const list = byId("moves");
  const buttons = tip.path().slice(1).map(moveButton);
  fill(list, ...buttons, buttons.length === 0 && hint(t("noMoves")));
  fill(
    byId("branches"),
    branches(t("alternatives"), node.parent?.children ?? []),
    branches(t("continuations"), node.children),
  );
  fill(byId("comment"), node.content.comment);
  // Not scrollIntoView, which would also scroll a phone's page away from the board.
  const top = buttons[node.depth - 1]?.offsetTop ?? 0;
  if (top < list.scrollTop || top + 32 > list.scrollTop + list.clientHeight) {
    list.scrollTop = top + 16 - list.clientHeight / 2;
  }

  const enabled = {
    first: node.depth > 0,
    undo: stepAction(-1),
    redo: stepAction(1),
    last: node !== tip,
    pass: app.judged?.result === "unfinished" && !app.panel.choose,
    delete: node.depth > 0,
  };
  for (const [id, can] of Object.entries(enabled)) byId(id).toggleAttribute("disabled", !can);
}

// The moves of the current line, the variations at hand, the comment, and the buttons for them.

/** @import { Node } from "./study.js" */
import { act, app, queue, step, visit, walk } from "./app.js";
import { button, byId, fill, html, onClick, stoneIcon, typed } from "./dom.js";
import { deleteMove, play, promote, setComment } from "./edits.js";
import { canRedo, canUndo, redo, undo } from "./history.js";
import { t, word } from "./i18n.js";
import { hint } from "./panels/parts.js";
import { signs } from "./panels/review.js";
import { PASS } from "./points.js";

const MOVES_IN_TWO_ROWS = 8;

const comment = typed("comment", HTMLTextAreaElement);

/** The node whose comment is in the field, and how many of its changes still wait. */
let typing = { node: app.node, waiting: 0 };

/**
 * An action on the study, which a practice hides.
 * @param {() => unknown} action
 */
export const onStudy = (action) => () => act(() => !app.panel.hidesStudy && action());

export const stepBack = () => act(() => step(-1));
export const stepOn = () => act(() => step(1));
export const toStart = () => act(() => step(-Infinity));
export const toEnd = () => act(() => step(Infinity));

onClick("first", toStart);
onClick("back", stepBack);
onClick("forward", stepOn);
onClick("last", toEnd);
onClick("undo", onStudy(undo));
onClick("redo", onStudy(redo));
onClick("pass", () => act(() => (app.panel.choose ?? play)(PASS)));
onClick("delete", onStudy(deleteMove));
onClick("promote", () => act(() => promote().then(() => byId("moves").focus())));

comment.addEventListener("focus", () => {
  typing = { ...typing, waiting: 0 };
});
comment.addEventListener("input", () => {
  const [mine, text] = [typing, comment.value];
  mine.waiting++;
  queue(() => {
    mine.waiting--;
    return mine.waiting === 0 && app.study.has(mine.node) && setComment(mine.node, text, mine);
  });
});

function drawComment() {
  const { node } = app;
  if (typing.node !== node) {
    typing = { node, waiting: 0 };
    comment.scrollTop = 0;
  }
  const text = node.content.comment ?? "";
  if (typing.waiting === 0 && comment.value !== text) comment.value = text;
  comment.hidden = !text && app.tip.depth === 0 && document.activeElement !== comment;
  comment.style.height = "0";
  comment.style.height = `${comment.scrollHeight + 1}px`;
}

/**
 * @param {Node} node
 * @param {import("./dom.js").Child} sign
 */
function moveButton(node, sign) {
  const forks = node.parent && (node.parent.children.length > 1 || !node.parent.next);
  return button(
    {
      class: `move${forks ? " forks" : ""}${node.content.comment ? " commented" : ""}`,
      "aria-current": String(node === app.node),
      // The arrow keys walk the list, so Tab need not stop at every move.
      tabindex: node === app.node ? 0 : -1,
      "data-key": node === app.node ? "current" : undefined,
      click: () => visit(node),
    },
    html("span", { class: "number" }, `${node.depth} `),
    stoneIcon(app.study.turn(node.depth - 1)),
    html("span", { class: "point" }, word(node.move), sign),
  );
}

/**
 * The children of `parent`, unless the only one just continues the line.
 * @param {string} caption
 * @param {Node | null} parent
 */
function branches(caption, parent) {
  if (!parent?.hasVariations) return null;
  const line = app.tip.path();
  const chips = parent.children.map((node, index) => {
    const state = { "aria-pressed": String(line[node.depth] === node) };
    const key = { "data-key": `${node.depth} ${index}`, click: () => visit(node) };
    return button({ class: "chip", ...state, ...key }, word(node.move));
  });
  return html(
    "div",
    { class: "chips", role: "group", "aria-label": caption },
    hint(caption),
    ...chips,
  );
}

export function drawMoves() {
  const { node, tip, panel } = app;
  byId("record").hidden = Boolean(panel.hidesStudy);
  const [list, signOn] = [byId("moves"), signs()];
  const line = panel.hidesStudy ? [] : tip.path().slice(1);
  const buttons = line.map((played) => moveButton(played, signOn(played)));
  fill(list, ...buttons, buttons.length === 0 && hint(t("noMoves")));
  fill(
    byId("branches"),
    branches(t("alternatives"), node.parent),
    branches(t("continuations"), node),
  );
  byId("promote").hidden = tip.isOnMainLine();
  drawComment();
  const hasExtras = byId("branches").hasChildNodes() || !tip.isOnMainLine() || node.content.comment;
  byId("record").classList.toggle("brief", line.length <= MOVES_IN_TWO_ROWS && !hasExtras);
  // Not scrollIntoView, which would also scroll a phone's page away from the board.
  const top = buttons[node.depth - 1]?.offsetTop ?? 0;
  if (top < list.scrollTop || top + 32 > list.scrollTop + list.clientHeight) {
    list.scrollTop = top + 16 - list.clientHeight / 2;
  }

  const path = walk();
  const mayEdit = !panel.hidesStudy;
  const enabled = {
    first: node !== path[0],
    back: node !== path[0],
    forward: node !== path.at(-1),
    last: node !== path.at(-1),
    undo: mayEdit && canUndo(),
    redo: mayEdit && canRedo(),
    pass: mayEdit && app.judged?.result === "unfinished" && !panel.brush,
    delete: mayEdit && node.depth > 0,
  };
  for (const [id, can] of Object.entries(enabled)) byId(id).toggleAttribute("disabled", !can);
}

// Mouse, touch and keyboard.

import { act, app, switchVariation } from "./app.js";
import { drawCursor, pointUnder } from "./board.js";
import { byId, typed } from "./dom.js";
import { play } from "./edits.js";
import { redo, undo } from "./history.js";
import { t, word } from "./i18n.js";
import { onStudy, stepBack, stepOn, toEnd, toStart } from "./moves.js";
import { fits, placeOf, pointAt, splitMoves } from "./points.js";
import { stopAll } from "./search.js";
import { openTab } from "./tabs.js";
import { hush, say } from "./toast.js";
import { drawFoul } from "./view.js";

const frame = byId("board-frame");
const entry = typed("typed-move", HTMLInputElement);

/** @type {string | null} the point under the mouse, or under the keyboard's frame */
let cursor = null;

/** @param {string} point */
const choose = (point) => (app.panel.choose ?? play)(point);

function colorAtCursor() {
  const { study, node, judged, panel } = app;
  if (!cursor || study.stones(node).has(cursor)) return null;
  if (panel.brush) return panel.brush();
  const color = study.turn(node.depth);
  const isFoul = color === "black" && judged?.forbidden?.[cursor];
  return judged?.result === "unfinished" && !isFoul ? color : null;
}

/** @param {string | null} point */
export function moveCursor(point = cursor) {
  cursor = point && fits(point, app.study.start.size) ? point : null;
  const hasKeys = document.activeElement === frame;
  drawCursor(cursor, colorAtCursor(), hasKeys);
  drawFoul(cursor);
  if (!hasKeys || !cursor) return;
  const content = app.study.stones(app.node).get(cursor)?.color ?? app.judged?.forbidden?.[cursor];
  byId("spoken").textContent = `${cursor} ${word(content ?? "free")}`;
}

function startingPoint() {
  const middle = Math.floor(app.study.start.size / 2);
  return app.study.stones(app.node).has(app.node.move) ? app.node.move : pointAt(middle, middle);
}

// A click does not focus the board, so that the arrow keys go on walking the moves.
frame.addEventListener("mousedown", (event) => {
  event.preventDefault();
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
});
// A double click on a list may end on the board, once its first half has closed the list.
let beganOnBoard = false;
document.addEventListener("mousedown", ({ detail, target }) => {
  if (detail <= 1) beganOnBoard = target instanceof Element && frame.contains(target);
});
frame.addEventListener("click", (event) => {
  const point = pointUnder(event);
  if (point && (event.detail <= 1 || beganOnBoard)) act(() => choose(point));
});
frame.addEventListener("pointermove", (event) => {
  if (event.pointerType === "mouse") moveCursor(pointUnder(event));
});
frame.addEventListener("pointerleave", () => document.activeElement !== frame && moveCursor(null));
frame.addEventListener("focus", () => {
  // Start hands the board the focus, but after a tap no point is being chosen by keys.
  if (frame.matches(":focus-visible")) moveCursor(cursor ?? startingPoint());
});
frame.addEventListener("blur", () => moveCursor(null));

/** @type {Record<string, [number, number]>} */
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, 1], ArrowDown: [0, -1] };

frame.addEventListener("keydown", (event) => {
  if (event.altKey || event.ctrlKey || event.metaKey) return;
  const point = cursor ?? startingPoint();
  const arrow = ARROWS[event.key];
  if (arrow) {
    const { column, row } = placeOf(point);
    const within = (/** @type {number} */ n) => Math.max(0, Math.min(n, app.study.start.size - 1));
    moveCursor(pointAt(within(column + arrow[0]), within(row + arrow[1])));
  } else if (event.key === "Enter" || event.key === " ") {
    act(() => choose(point));
  } else {
    return;
  }
  event.preventDefault();
});

byId("typed").addEventListener("submit", (event) => {
  event.preventDefault();
  const moves = splitMoves(entry.value.normalize("NFKC"));
  if (!moves) return say(t("notAMove", { text: entry.value }));
  entry.value = "";
  act(async () => {
    const isSingle = moves.length === 1 || app.panel.hidesStudy || app.panel.takesOneMove;
    for (const move of isSingle ? moves.slice(0, 1) : moves) {
      const before = app.node;
      await (isSingle || app.panel.brush ? choose(move) : play(move, false));
      if (app.node === before && !app.panel.brush) break;
    }
  });
});

/** @param {"solve" | "defend" | "review"} kind */
const run = (kind) => act(() => openTab(kind)).then(() => byId(`${kind}-run`).click());

/** @type {Record<string, () => unknown>} */
const SHORTCUTS = {
  arrowleft: stepBack,
  backspace: stepBack,
  arrowright: stepOn,
  "ctrl+z": onStudy(undo),
  "ctrl+y": onStudy(redo),
  "ctrl+shift+z": onStudy(redo),
  arrowup: onStudy(() => switchVariation(-1)),
  arrowdown: onStudy(() => switchVariation(1)),
  home: toStart,
  end: toEnd,
  s: () => run("solve"),
  d: () => run("defend"),
  r: () => run("review"),
  p: () => act(() => openTab("play")).then(() => byId("tab-play").focus()),
  e: () => act(() => openTab("solve")).then(() => byId("solve-estimates").click()),
  "/": () => entry.focus(),
  "?": () => byId("help").click(),
};

/**
 * Whether keys and pastes belong to a dialog or a field.
 * @param {Event} event
 */
export const isTyping = ({ target }) =>
  document.querySelector("dialog[open]") !== null ||
  (target instanceof Element &&
    target.matches("input:not([type=checkbox], [type=radio]), textarea"));

/** The page's keys that a list of choices keeps for itself. */
const OF_A_CHOICE = ["arrowup", "arrowdown"];

document.addEventListener("keydown", (event) => {
  if (event.key === "Escape" && !document.querySelector("dialog[open]")) {
    hush();
    stopAll();
    entry.blur();
    byId("comment").blur();
  }
  if (event.defaultPrevented || event.altKey || isTyping(event)) return;
  const control = event.ctrlKey || event.metaKey ? `ctrl+${event.shiftKey ? "shift+" : ""}` : "";
  const [keys, { target }] = [control + event.key.toLowerCase(), event];
  if (target instanceof HTMLSelectElement) {
    // A list that has the focus gets no paste.
    if (keys === "ctrl+v") target.blur();
    if (OF_A_CHOICE.includes(keys)) return;
  }
  const isRadio = target instanceof HTMLInputElement && target.type === "radio";
  const shortcut = SHORTCUTS[keys];
  if (!shortcut || (isRadio && keys.startsWith("arrow"))) return;
  event.preventDefault();
  shortcut();
});

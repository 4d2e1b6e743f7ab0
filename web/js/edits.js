// The ways to change a study.

/** @import { Setter } from "./history.js" */
/** @import { Position } from "./keys.js" */
/** @import { Tree } from "./types.js" */
import { placeOf } from "./address.js";
import { ApiError } from "./api.js";
import { app, judge, keep, show, view } from "./app.js";
import { PageError } from "./errors.js";
import { edit } from "./history.js";
import { t, word } from "./i18n.js";
import { along, locate } from "./library.js";
import { fits } from "./points.js";
import { recent } from "./store.js";
import { emptyStart, lineNodes, Node, newId, Study } from "./study.js";
import { say } from "./toast.js";

/**
 * @param {Setter} set
 * @param {Node} node
 * @param {Node[]} children
 * @param {boolean} ends whether they are all variations
 */
function setChildren(set, node, children, ends) {
  const { ends: _, ...content } = node.content;
  set(node, { children, content: ends && children.length > 0 ? { ...content, ends } : content });
  set(app.study, { version: newId() });
}

/**
 * Makes `moves` the whole main line, and gives its end. What was the main line stays as a variation.
 * @param {Setter} set
 * @param {string[]} moves
 */
export function setMainLine(set, moves) {
  let node = app.study.root;
  for (const move of moves) {
    const child = node.children.find((it) => it.move === move) ?? new Node(node, { move });
    const others = node.children.filter((other) => other !== child);
    if (node.next !== child) setChildren(set, node, [child, ...others], false);
    node = child;
  }
  if (node.next) setChildren(set, node, node.children, true);
  return node;
}

/**
 * Follows `moves` from a node, and adds those that the tree lacks. The main line grows only by
 * the user's own move, and not even so in a puzzle, or a game that others have played.
 * @param {Node} from
 * @param {string[]} moves
 */
export async function playLine(from, moves, isOwn = false) {
  const { study } = app;
  const fork = await along(study, from, moves);
  const [first, ...rest] = moves.slice(fork.depth - from.depth);
  if (!first) return show({ node: fork });
  const { black, white, recorded } = study.info;
  const mayGoOn = (isOwn && !(black || white || recorded || study.puzzle)) || !fork.isOnMainLine();
  const added = new Node(fork, { move: first }).grow(lineNodes(rest));
  await edit((set) => {
    if (!fork.next && mayGoOn) setChildren(set, fork, [added, ...fork.children], false);
    else setChildren(set, fork, [...fork.children, added], !fork.next);
    return { node: added.end() };
  });
}

/**
 * Whether `move` can be played now. If not, it says why.
 * @param {string} move
 */
export async function isLegal(move) {
  const { study, node } = app;
  const judged = await judge(study.game(node));
  const foul = study.turn(node.depth) === "black" && judged.forbidden?.[move];
  if (judged.result !== "unfinished") say(t("gameIsOver"));
  else if (!fits(move, study.start.size)) say(t("offBoard", { point: move }));
  else if (study.stones(node).has(move)) say(t("taken", { point: move }));
  else if (!foul) return true;
  else {
    app.foul = move;
    app.render();
    say(t("forbidden", { point: move, reason: word(foul) }));
  }
  return false;
}

/**
 * Plays the user's move.
 * @param {string} move
 * @param {boolean} mayBeAnswered false within a line of moves for both sides
 */
export async function play(move, mayBeAnswered = true) {
  if (!(await isLegal(move))) return;
  await playLine(app.node, [move], true);
  if (mayBeAnswered) await app.panel.played?.();
}

/** Removes the last move and all that follows it. */
export async function deleteMove() {
  const { node } = app;
  const { parent } = node;
  if (!parent) return;
  const others = parent.children.filter((other) => other !== node);
  await edit((set) => {
    setChildren(set, parent, others, !parent.next || node.isOnMainLine());
    return { node: parent };
  });
  say(t("deleted", { move: word(node.move) }));
}

/** Makes the line on the board the main line. */
export const promote = () =>
  edit((set) => {
    for (const node of app.tip.path()) {
      const others = node.parent?.children.filter((other) => other !== node) ?? [];
      if (node.parent && node.parent.next !== node) {
        setChildren(set, node.parent, [node, ...others], false);
      }
    }
    return { node: app.node, tip: app.tip };
  });

/**
 * @param {Node} node
 * @param {string} comment
 * @param {object} topic the same for all that is typed at one go
 */
export const setComment = (node, comment, topic) =>
  edit((set) => {
    set(node, { content: { ...node.content, comment } });
    return { node: app.node, tip: app.tip };
  }, topic);

/**
 * Begins another study. The last one is saved first, if it was only a link.
 * @param {Tree} tree
 * @returns {Promise<string>} what has become of the last one
 */
export async function startAfresh(tree) {
  const last = app.study;
  if (last.revision === 0 && !last.isBlank) await keep(view());
  const study = new Study(tree);
  const node = study.root.end();
  // Saved first, so that a reload finds the study that the address names.
  if (!study.isBlank) await keep({ study, node, tip: node });
  await show({ study, node });
  const isListed = (await recent()).some(({ id }) => id === last.id);
  return isListed ? t(last.unsaved ? "lastNotSaved" : "lastSaved") : "";
}

export async function newGame() {
  const ofTheLast = await startAfresh({ start: emptyStart(app.study.start) });
  if (ofTheLast) say(`${t("cleared")} ${ofTheLast}`);
}

/** @param {Position} start */
async function check(start) {
  try {
    await judge({ ...start, moves: [] });
  } catch (error) {
    throw error instanceof ApiError && error.status === 400 ? new PageError(t("bothWon")) : error;
  }
}

/**
 * A study that has moves or comes from a file stays as it is, and another begins.
 * @param {Position} start
 */
export async function setUp(start) {
  const { study, node } = app;
  await check(start);
  if (study.origin || study.root.children.length > 0)
    await startAfresh({ start: study.frozen(node) });
  await edit((set) => {
    set(app.study, { start });
    return { node: app.study.root };
  });
}

/** Goes on in a copy of the puzzle shown, which has its moves and comments but no task. */
async function copyPuzzle() {
  const place = placeOf(view());
  const tree = app.study.tree();
  const { task: _task, answer: _answer, ...info } = tree.info;
  await startAfresh({ ...tree, info });
  await show(await locate(app.study, place));
  say(t("puzzleCopied"));
}

/**
 * Keeps the game under another rule or size, if its stones fit.
 * @param {Partial<Pick<Position, "rule" | "size">>} change
 */
export async function changeBoard(change) {
  const { study } = app;
  const start = { ...study.start, ...change };
  const used = study.nodes().flatMap((it) => [it.move, ...Object.keys(it.content.labels ?? {})]);
  const mayHaveMore = study.origin?.isLibrary && start.size < study.start.size;
  const all = [...start.black, ...start.white, ...used];
  if (mayHaveMore || !all.every((move) => fits(move, start.size))) {
    const ofTheLast = await startAfresh({ start: emptyStart(start) });
    return say(`${t("doesNotFit")} ${ofTheLast}`);
  }
  await check(start);
  // A book's task is for the book's rule and size.
  if (study.puzzle && study.origin?.file && !study.origin.isLibrary) await copyPuzzle();
  await edit((set) => {
    set(app.study, { start });
    return { node: app.node, tip: app.tip };
  });
}

// What is on the board, and the actions that change it.

/** @import { Judged, Line, Panel } from "./types.js" */
/** @import { Node } from "./study.js" */
import { readAddress, writeAddress } from "./address.js";
import { ask } from "./api.js";
import { t, word } from "./i18n.js";
import { LinkError } from "./link.js";
import { fits } from "./points.js";
import { emptyStart, Study } from "./study.js";
import { complain, hush, say } from "./toast.js";

const blank = new Study({ start: emptyStart({ rule: "freestyle", size: 15 }) });

export const app = {
  study: blank,
  /** The position shown. */
  node: blank.root,
  /** The end of the line that Redo follows. */
  tip: blank.root,
  /** @type {Judged | null} the referee's word on `node`; null if the server did not answer */
  judged: null,
  /** @type {Panel} the open tab */
  panel: { render() {} },
  /** @type {Line | null} the line under the pointer */
  preview: null,
  /** Draws everything again. */
  render() {},
};

/** @type {WeakMap<Node, Judged>} */
const judgements = new WeakMap();
let pending = Promise.resolve();

/**
 * Runs a user's action after those before it, so that quick clicks keep their order.
 * @param {() => unknown} action
 */
export function act(action) {
  const run = async () => {
    hush();
    await action();
  };
  pending = pending.then(run).catch(complain);
  return pending;
}

/**
 * @param {Study} study
 * @param {Node} node
 */
export async function judge(study, node) {
  /** @type {Judged} */
  const judged = judgements.get(node) ?? (await ask("judge", study.game(node)));
  judgements.set(node, judged);
  return judged;
}

/**
 * Puts a position on the board.
 * @param {{ study?: Study, node: Node, tip?: Node }} place
 * @param {boolean} isStep whether the browser's Back should undo this
 */
export async function show({ study = app.study, node, tip }, isStep = false) {
  const judged = await judge(study, node).catch(complain);
  const staysOnLine = app.tip.path()[node.depth] === node;
  Object.assign(app, { study, node, judged: judged ?? null });
  app.tip = tip ?? (staysOnLine ? app.tip : node.end());
  writeAddress(study, node, app.tip, isStep);
  await app.panel.arrive?.().catch(complain);
  app.render();
}

/**
 * Shows another study, unless the referee refuses its position.
 * @param {Study} study
 * @param {Node} node
 * @param {Node} [tip]
 */
export async function load(study, node = study.root, tip = undefined) {
  await judge(study, node);
  await show({ study, node, tip }, true);
}

/** Shows what the address names. */
export async function followAddress() {
  try {
    await show(readAddress());
  } catch (error) {
    if (!(error instanceof LinkError)) throw error;
    app.render();
    say(error.key === "v" ? t("newerLink") : t("badLink", { part: error.key }), "error");
  }
}

/** @param {number} depth a place on the current line; past its ends means the ends */
export function goTo(depth) {
  return show({ node: app.tip.path()[Math.max(depth, 0)] ?? app.tip });
}

/**
 * Plays moves that come from the server, and so need no check.
 * @param {Node} from
 * @param {string[]} moves
 */
export const playLine = (from, moves) => show({ node: from.follow(moves) }, true);

/**
 * Plays the user's move, or says why not.
 * @param {string} move
 * @param {boolean} mayBeAnswered false within a line of moves for both sides
 */
export async function play(move, mayBeAnswered = true) {
  const { study, node } = app;
  const judged = await judge(study, node);
  const foul = study.turn(node.depth) === "black" && judged.forbidden?.[move];
  if (judged.result !== "unfinished") return say(t("gameIsOver"));
  if (!fits(move, study.start.size)) return say(t("offBoard", { point: move }));
  if (study.stones(node).has(move)) return say(t("taken", { point: move }));
  if (foul) return say(t("forbidden", { point: move, reason: word(foul) }));
  await playLine(node, [move]);
  if (mayBeAnswered) await app.panel.played?.();
}

/** @param {number} offset 1 for the next alternative to the last move, -1 for the one before */
export function switchVariation(offset) {
  const siblings = app.node.parent?.children ?? [];
  const node = siblings.at((siblings.indexOf(app.node) + offset) % siblings.length);
  return node && show({ node });
}

/** Removes the last move and all that follows it. */
export async function deleteMove() {
  const { parent, move } = app.node;
  if (!parent) return;
  parent.remove(app.node);
  await show({ node: parent, tip: parent.end() }, true);
  say(t("deleted", { move: word(move) }));
}

export async function newGame() {
  const hadMoves = app.tip.depth > 0;
  await load(new Study({ start: emptyStart(app.study.start) }));
  if (hadMoves) say(t("cleared"));
}

/**
 * Keeps the game under another rule or size, if its stones fit.
 * @param {{ rule?: string, size?: number }} change
 */
export async function changeBoard(change) {
  const { start: old, info, nodes } = app.study.tree();
  const start = { ...old, ...change };
  const used = nodes.flatMap((node) => [node.move ?? [], ...Object.keys(node.labels ?? {})].flat());
  if (![...old.black, ...old.white, ...used].every((move) => fits(move, start.size))) {
    await load(new Study({ start: emptyStart(start) }));
    return say(t("doesNotFit"));
  }
  const study = new Study({ start, info, nodes });
  await load(study, study.root.follow(app.node.moves()), study.root.follow(app.tip.moves()));
}

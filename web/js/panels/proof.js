// Exploring a proof. It may have millions of nodes, so it stays with goren, and the page asks
// only about the position shown.

/** @import { Mark } from "../board.js" */
/** @import { Child } from "../dom.js" */
/** @import { Node } from "../study.js" */
/** @import { Color, ProofStep, Question } from "../keys.js" */
/** @import { Answer } from "../types.js" */
import { addSolved, bestSolved, knownAt, positionKey, winnerOf } from "../answers.js";
import { ask, isGone } from "../api.js";
import { act, app, queue, visit } from "../app.js";
import { hasServer } from "../carrier.js";
import { button, html, typed } from "../dom.js";
import { playLine } from "../edits.js";
import { t, word } from "../i18n.js";
import { opponent, PASS } from "../points.js";
import { isSearchingPosition, search, stream } from "../search.js";
import { headline, hint, moveLine, pointList } from "./parts.js";

const SHOWN_DEFENCES = 8;
/** The least time that a proof gets to be made again from a later position. */
const SECONDS_TO_PROVE = 10;

const mode = typed("solve-mode", HTMLSelectElement);

/** @type {Map<string, { id: number, winner: Color, plies: number }>} by position and mode */
const proofs = new Map();
/** @type {{ question: string, node: Node, root: Node, winner: Color, step: ProofStep } | null} */
let known = null;

/**
 * The best answer at `node` in the chosen mode.
 * @param {Node} node
 */
export const solvedAt = (node) => bestSolved(knownAt({ study: app.study, node }), mode.value);

/** @param {Node} node */
const questionAt = (node, asked = mode.value) => `${positionKey(app.study, node)} ${asked}`;

/**
 * @param {string} key the position
 * @param {Answer} answer
 */
export function addProof(key, answer) {
  const { proof: id, plies = 0 } = answer;
  const winner = winnerOf(answer, answer.to_move);
  const question = `${key} ${answer.mode}`;
  if (id === undefined || !winner || plies > (proofs.get(question)?.plies ?? plies)) return;
  proofs.set(question, { id, winner, plies });
}

/**
 * Under which the proof of the answer at `node` is held, if it is.
 * @param {Node} node
 */
const proofKey = (node) => questionAt(node, solvedAt(node)?.mode);

/**
 * The position shown, or the nearest one before it that passes `test`.
 * @param {(node: Node) => unknown} test
 */
const nearest = (test) => app.node.path().reverse().find(test);

const current = () =>
  known?.node === app.node && known.question === questionAt(app.node) ? known : null;

/** Whether a proof covers the position shown. */
export const isInProof = () => (current()?.step.state ?? "outside") !== "outside";

/** Asks what the nearest proof says about the position shown. */
async function fetchStep() {
  const { node } = app;
  // In the browser a proof is with the worker that searches, which could not answer now.
  if (proofs.size === 0 || (!hasServer && isSearchingPosition())) return;
  known = null;
  const root = nearest((ancestor) => proofs.has(proofKey(ancestor)));
  if (!root) return;
  const [key, question] = [proofKey(root), questionAt(node)];
  const proof = proofs.get(key);
  if (!proof) return;
  try {
    const step = await ask("proof", { proof: proof.id, moves: node.moves(root.depth) }, "position");
    known = { question, node, root, winner: proof.winner, step };
  } catch (error) {
    if (!isGone(error)) throw error;
    proofs.delete(key);
  }
}

/** The status already says if goren does not answer. */
export const refreshStep = () => void queue(() => fetchStep().then(app.render, app.render));

/**
 * Solves the position at `root`. If that proves it, and the board is as it was, `goOn` follows.
 * @param {Node} root
 * @param {Question} options
 * @param {() => unknown} goOn
 */
function prove(root, options, goOn) {
  const { study, node } = app;
  const [key, question] = [positionKey(study, root), { ...study.game(root), ...options }];
  search(
    "solve",
    (mine) => stream(mine, question),
    (/** @type {Answer} */ answer) => {
      study.known[key] ??= {};
      addSolved(study.known[key], answer);
      addProof(key, answer);
      return answer.proof !== undefined && app.node === node && goOn();
    },
  );
}

/** Plays the proof's move, if it is the winner's turn. Gives the state of the proof before. */
async function followProof() {
  await fetchStep();
  const step = current()?.step;
  if (step?.state === "attack") await playLine(app.node, step.line.slice(0, 1));
  return step?.state;
}

/** Answers from the nearest win above the position shown, whose proof goren no longer holds. */
function proveAgain() {
  const { study, node } = app;
  const root = nearest((ancestor) => solvedAt(ancestor)?.plies);
  const answer = root && solvedAt(root);
  if (!root || !answer || isSearchingPosition() || app.judged?.result !== "unfinished") return;
  if (winnerOf(answer, study.turn(root.depth)) !== study.turn(node.depth)) return;
  const { mode, shortest, ms, result, line } = answer;
  // If the winner began otherwise, the user has been playing both sides.
  const isGorensLine = result === "loss" || node.moves(root.depth)[0] === line[0];
  prove(root, { mode, shortest, time: 0 }, async () => {
    // The new proof may win by other moves than those on the board.
    if ((await followProof()) !== "outside" || !isGorensLine) return;
    prove(node, { mode, time: Math.max(SECONDS_TO_PROVE, (4 * ms) / 1000) }, followProof);
  });
}

/** Has the winner reply, if a win is proved. */
export async function answerDefence() {
  if (!(await followProof())) proveAgain();
}

/** @returns {Mark[]} */
export function proofMarks() {
  const step = current()?.step;
  const points = step?.state === "attack" ? step.line.slice(0, 1) : step?.replies;
  const shown = points?.slice(0, SHOWN_DEFENCES).filter((point) => point !== PASS) ?? [];
  return shown.map((point) => ({ point, kind: "reply" }));
}

/** @returns {Child[] | null} null if no proof covers the position */
export function proofView() {
  const here = current();
  if (!here || here.node === here.root) return null;
  const { node, root, winner, step } = here;
  if (step.state === "outside") return [hint(t("leftProof"))];

  const names = { color: t(winner), loser: t(opponent(winner)) };
  const defence = step.state === "attack" ? node : node.parent;
  const choice = defence && defence.depth > root.depth ? defence.parent : null;
  const refuted = { defence: word(defence?.move ?? PASS), answer: word(node.move) };
  const again = choice && button({ "data-key": "again", click: () => visit(choice) }, t("another"));
  if (step.state === "attack") {
    const next = { "data-key": "answer", click: () => act(answerDefence) };
    return [
      headline(t("answersWith", { ...names, move: word(step.line[0] ?? PASS) }), winner),
      ...moveLine("mainLine", step.line),
      html("div", { class: "row" }, button(next, t("playAnswer")), again),
    ];
  }
  const title = choice ? t("refuted", refuted) : t("stillWins", names);
  if (step.state === "won") {
    return [
      headline(title, winner),
      hint(t("rowMade", names)),
      html("div", { class: "row" }, again),
    ];
  }
  return [
    headline(title, winner),
    hint(t("tryDefence", { color: names.loser })),
    ...pointList(t("stubborn"), "reply", step.replies.slice(0, SHOWN_DEFENCES)),
    ...moveLine("mainLine", step.line),
    again && html("div", { class: "row" }, again),
  ];
}

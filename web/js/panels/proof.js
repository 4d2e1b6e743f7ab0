// Exploring a proof. It may have millions of nodes, so it stays with goren, and the page asks
// only about the position shown.

/** @import { Mark } from "../board.js" */
/** @import { Child } from "../dom.js" */
/** @import { Node } from "../study.js" */
/** @import { Color, ProofStep } from "../keys.js" */
/** @import { Answer } from "../types.js" */
import { addSolved, bestSolved, knownAt, positionKey, winnerOf } from "../answers.js";
import { ask, isGone } from "../api.js";
import { act, app, queue, visit } from "../app.js";
import { hasServer } from "../carrier.js";
import { button, html } from "../dom.js";
import { playLine } from "../edits.js";
import { t, word } from "../i18n.js";
import { opponent, PASS } from "../points.js";
import { runningSearch, search, stream } from "../search.js";
import { headline, hint, moveLine, pointList } from "./parts.js";

const SHOWN_DEFENCES = 8;

/** @type {Map<string, { id: number, winner: Color, plies: number }>} by the position that each starts from */
const proofs = new Map();
/** @type {{ key: string, node: Node, root: Node, winner: Color, step: ProofStep } | null} */
let known = null;

/**
 * @param {string} key
 * @param {Answer} answer
 */
export function addProof(key, answer) {
  const { proof: id, plies = 0 } = answer;
  const winner = winnerOf(answer, answer.to_move);
  if (id === undefined || !winner || plies > (proofs.get(key)?.plies ?? plies)) return;
  proofs.set(key, { id, winner, plies });
}

const current = () =>
  known?.node === app.node && known.key === positionKey(app.study, app.node) ? known : null;

/** Asks what the nearest proof says about the position shown. */
async function fetchStep() {
  const { study, node } = app;
  // In the browser a proof is with the worker that searches, which could not answer now.
  if (proofs.size === 0 || (!hasServer && runningSearch())) return;
  const root = node.path().findLast((ancestor) => proofs.has(positionKey(study, ancestor)));
  const proof = root && proofs.get(positionKey(study, root));
  known = null;
  if (!root || !proof) return;
  try {
    const step = await ask("proof", { proof: proof.id, moves: node.moves(root.depth) }, true);
    known = { key: positionKey(study, node), node, root, winner: proof.winner, step };
  } catch (error) {
    if (!isGone(error)) throw error;
    proofs.delete(positionKey(study, root));
  }
}

/** The status already says if goren does not answer. */
export const refreshStep = () => void queue(() => fetchStep().then(app.render, () => {}));

/** Proves again the nearest win above the position shown, whose proof goren no longer holds. */
function rebuild() {
  const { study, node } = app;
  const solved = (/** @type {Node} */ at) => bestSolved(knownAt({ study, node: at }));
  const root = node.path().findLast((at) => solved(at)?.plies);
  // Only the winner's move is owed, and only in answer to a move made straight from there.
  if (!root || node.depth - root.depth > 2 || runningSearch()) return;
  const { mode, shortest, result } = solved(root) ?? {};
  if ((node.depth - root.depth) % 2 !== (result === "win" ? 0 : 1)) return;
  const [key, question] = [positionKey(study, root), { ...study.game(root), mode, time: 0 }];
  search(
    "solve",
    (mine) => stream(mine, { ...question, shortest }),
    (/** @type {Answer} */ answer) => {
      addSolved(study.known[key] ?? {}, answer);
      addProof(key, answer);
      if (proofs.has(key) && app.node === node) return answerDefence();
    },
  );
}

/** Plays the proof's move, if it is the winner's turn. */
export async function answerDefence() {
  await fetchStep();
  const step = current()?.step;
  if (!step) return rebuild();
  if (step.state === "attack") await playLine(app.node, step.line.slice(0, 1));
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

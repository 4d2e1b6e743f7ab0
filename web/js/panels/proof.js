// Exploring a proof. It may have millions of nodes, so it stays on the server, and the page asks
// only about the position shown.

/** @import { Mark } from "../board.js" */
/** @import { Child } from "../dom.js" */
/** @import { Node } from "../study.js" */
/** @import { Color, Step } from "../types.js" */
import { ApiError, ask } from "../api.js";
import { act, app, show } from "../app.js";
import { button, html } from "../dom.js";
import { t, word } from "../i18n.js";
import { opponent, PASS } from "../points.js";
import { say } from "../toast.js";
import { headline, hint, moveLine, pointList, visit } from "./parts.js";

/** @type {WeakMap<Node, { id: number, winner: Color }>} by the position that each starts from */
const proofs = new WeakMap();
/** @type {{ node: Node, root: Node, winner: Color, step: Step } | null} */
let known = null;

/**
 * @param {Node} node
 * @param {number} id
 * @param {Color} winner
 */
export const addProof = (node, id, winner) => proofs.set(node, { id, winner });

const current = () => (known?.node === app.node ? known : null);

/** Asks what the nearest proof says about the position shown. */
export async function fetchStep() {
  const { node } = app;
  const root = node.path().findLast((ancestor) => proofs.has(ancestor));
  const proof = root && proofs.get(root);
  known = null;
  if (!root || !proof) return;
  try {
    const step = await ask("proof", { proof: proof.id, moves: node.moves(root.depth) });
    known = { node, root, winner: proof.winner, step };
  } catch (error) {
    if (!(error instanceof ApiError && error.status === 410)) throw error;
    proofs.delete(root);
    say(t("proofGone"));
  }
}

/** Plays the proof's move, if it is the winner's turn. */
export async function answerDefence() {
  const step = current()?.step;
  if (step?.state === "attack") await show({ node: app.node.follow(step.line.slice(0, 1)) });
}

/** @returns {Mark[]} */
export function proofMarks() {
  const step = current()?.step;
  const points = step?.state === "attack" ? step.line.slice(0, 1) : (step?.replies ?? []);
  return points.filter((point) => point !== PASS).map((point) => ({ point, kind: "reply" }));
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
    ...pointList(t("stubborn"), "reply", step.replies),
    ...moveLine("mainLine", step.line),
    again && html("div", { class: "row" }, again),
  ];
}

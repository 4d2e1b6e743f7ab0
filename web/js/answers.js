// What is known of each position of a study. A weaker answer never takes the place of a stronger.

/** @import { Node, Study } from "./study.js" */
/** @import { Color, DefendReport, Worth } from "./keys.js" */
/** @import { Answer, Audit, Known, Review } from "./types.js" */
import { opponent, PASS } from "./points.js";
import { startKey } from "./study.js";

/**
 * The same for every order of moves. After a pass another pass would draw, so that counts too.
 * @param {Study} study
 * @param {Node} node
 */
export function positionKey(study, node) {
  const { black, white, to_move } = study.frozen(node);
  const passed = node.parent && node.move === PASS ? " passed" : "";
  return `${study.board} ${black.sort().join("")} ${white.sort().join("")} ${to_move}${passed}`;
}

/**
 * @param {{ study: Study, node: Node }} place
 * @returns {Known}
 */
export const knownAt = ({ study, node }) => study.known[positionKey(study, node)] ?? {};

/**
 * @param {{ result: string }} answer
 * @param {Color} mover
 */
export function winnerOf({ result }, mover) {
  if (result === "win") return mover;
  return result === "loss" ? opponent(mover) : undefined;
}

/** @param {Answer | Worth} answer */
function strength({ result, plies = 0, shortest }) {
  if (result === "win" || result === "loss") return 10_000 - plies + (shortest ? 0.5 : 0);
  return result === "unknown" ? 0 : 1;
}

/**
 * @template T
 * @param {T | undefined} old
 * @param {T} found
 * @param {(answer: T) => number} measure
 */
const stronger = (old, found, measure) => (old && measure(old) > measure(found) ? old : found);

/** Each allows the winner all the moves of those before it. */
const MODES = ["vcf", "vct", "full"];

/**
 * The strongest answer that holds in `mode`. That nobody wins says more than that there is no win
 * by threats.
 * @param {Known} known
 */
export function bestSolved({ solve = {} }, mode = "full") {
  const within = MODES.slice(0, MODES.indexOf(mode) + 1).flatMap((name) => solve[name] ?? []);
  return within.sort((one, other) => strength(one) - strength(other)).at(-1);
}

/**
 * @param {Known} known
 * @param {Answer} answer
 */
export function addSolved(known, { proof: _, ...answer }) {
  const best = stronger(known.solve?.[answer.mode], answer, strength);
  known.solve = { ...known.solve, [answer.mode]: best };
}

/**
 * @param {Known} known
 * @param {DefendReport} defence
 */
export function addDefence(known, defence) {
  const decided = (/** @type {DefendReport} */ it) =>
    Number(it.threat.result !== "unknown") - 2 * it.unknown.length;
  const best = stronger(known.defend?.[defence.mode], defence, decided);
  known.defend = { ...known.defend, [defence.mode]: best };
}

/**
 * @param {Known} known
 * @param {{ mode: string, moves: Worth[] }} table
 */
export function addWorths(known, { mode, moves }) {
  const old = new Map(known.moves?.[mode]?.map((worth) => [worth.move, worth]));
  const best = moves.map((worth) => stronger(old.get(worth.move), worth, strength));
  known.moves = { ...known.moves, [mode]: best };
}

/**
 * @param {Known} known
 * @param {Audit} audit
 * @param {string} version the study's; an audit of another gives way
 */
export function addAudit(known, audit, version) {
  const finished = (/** @type {Audit} */ it) =>
    it.version === version ? -it.unfinished : -Infinity;
  const best = stronger(known.audit?.[audit.winner], audit, finished);
  known.audit = { ...known.audit, [audit.winner]: best };
}

/** @param {Review} review */
function thoroughness({ notes, unsearched = 0, interrupted }) {
  const decided = notes.filter((note) => note.before.result !== "unknown");
  return 1000 * (notes.length - unsearched) + 2 * decided.length + (interrupted ? 0 : 1);
}

/**
 * @param {Node} last
 * @param {string} board
 * @param {Review} review
 */
export function addReview(last, board, review) {
  last.reviews = { ...last.reviews, [board]: stronger(last.reviews[board], review, thoroughness) };
}

/**
 * Adds what another tab has found in its own state of the study.
 * @param {Study} study
 * @param {Study} other
 */
export function addAnswers(study, other) {
  for (const [key, theirs] of Object.entries(other.known)) {
    /** @type {Known} */
    const both = {};
    // The study's own come last, so that they stay where two are equal.
    for (const { solve, defend, moves, audit } of [theirs, study.known[key] ?? {}]) {
      for (const it of Object.values(solve ?? {})) addSolved(both, it);
      for (const it of Object.values(defend ?? {})) addDefence(both, it);
      for (const [mode, it] of Object.entries(moves ?? {})) addWorths(both, { mode, moves: it });
      for (const it of Object.values(audit ?? {})) addAudit(both, it, study.version);
    }
    study.known[key] = both;
  }
  addReviews(study, other);
}

/**
 * Adds the other's reviews of the lines that both have.
 * @param {Study} study
 * @param {Study} other
 */
export function addReviews(study, other) {
  if (startKey(study.start) !== startKey(other.start)) return;
  for (const node of other.nodes()) {
    for (const [board, review] of Object.entries(node.reviews)) {
      const last = study.nodeAt(node.moves());
      const own = last?.reviews[board];
      if (last && !(own && thoroughness(own) >= thoroughness(review))) {
        addReview(last, board, review);
      }
    }
  }
}

/**
 * The best review of the line up to `tip` or of a part of it, with the nodes that it covers.
 * @param {Study} study
 * @param {Node} tip
 */
export function reviewAlong(study, tip) {
  const reviewed = tip.path().flatMap((node) => {
    const review = node.reviews[study.board];
    return review ? [{ review, path: node.path() }] : [];
  });
  return reviewed
    .sort((one, other) => thoroughness(one.review) - thoroughness(other.review))
    .at(-1);
}

// goren's opinion of the position shown. It proves nothing, so no study keeps it.

/** @import { Estimate, Weighed } from "./keys.js" */
import { positionKey } from "./answers.js";
import { app } from "./app.js";
import { runningSearch, search, stop, stream } from "./search.js";

const SECONDS = 3;
const KEPT_POSITIONS = 2000;

/** @type {Map<string, Estimate[]>} the best moves, by position */
const opinions = new Map();
/** @type {Set<string>} the positions that have had their search, or have it now */
const asked = new Set();

const keyHere = () => positionKey(app.study, app.node);

export const opinionHere = () => opinions.get(keyHere());

/**
 * The expected score, in which a draw is half a point.
 * @param {Estimate} estimate
 */
export const scoreOf = ({ win, draw }) => win + draw / 2;

/**
 * Ends a weighing that nobody would see.
 * @param {boolean} isOfUseHere
 */
export function dropWeighing(isOfUseHere) {
  const running = runningSearch("weigh");
  if (!running || running.stopped || (isOfUseHere && running.key === keyHere())) return;
  asked.delete(running.key);
  stop(running);
}

/**
 * Weighs the moves of the position shown, once.
 * @param {() => void} draw is called as the opinion deepens
 */
export function weigh(draw) {
  const key = keyHere();
  if (asked.has(key)) return;
  if (opinions.size > KEPT_POSITIONS) for (const kept of [opinions, asked]) kept.clear();
  asked.add(key);
  const question = { ...app.study.game(app.node), time: SECONDS };
  const take = (/** @type {Weighed} */ { best }) => opinions.set(key, best);
  const watch = (/** @type {Weighed} */ weighed) => {
    take(weighed);
    draw();
  };
  search("weigh", (mine) => stream(mine, question, watch), take);
}

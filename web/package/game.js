// A game is plain data, which the referee works out anew after each change. So there is nothing to
// free, and a framework can watch it through a proxy.

/** @import { Judged } from "./keys.js" */
/** @import { Keys } from "./options.js" */
/** @import { Referee, Standing } from "./referee.js" */
/** @import { Ending, Game, GameMethods, GameState, Start } from "./types.js" */
import { GorenError } from "./errors.js";
import { requireKeys } from "./options.js";

/** @type {Keys<Start>} */
const START_KEYS = { rule: true, size: true, moves: true, black: true, white: true, to_move: true };
/** The moves of a move string. Whatever else it holds is a word too, for the referee to refuse. */
const WORDS = /pass|[a-z]\d+|[^\s,]+/gi;

/**
 * The JSON position of a game, or of what a caller has written.
 * @param {string} taker
 * @param {Game | Start} given
 * @returns {Start}
 */
export function positionOf(taker, given) {
  const position = /** @type {Partial<Game> | null} */ (given)?.toJSON?.() ?? given;
  requireKeys(taker, position, START_KEYS);
  const moves = position.moves ?? [];
  return { ...position, moves: typeof moves === "string" ? (moves.match(WORDS) ?? []) : moves };
}

/**
 * @param {Judged} judgement
 * @returns {Ending | null}
 */
function endingOf({ result, reason, at = 0, row = [] }) {
  if (result === "unfinished" || !reason) return null;
  const winner = result === "draw" ? null : result;
  return Object.freeze({ result, winner, reason, at, row: Object.freeze(row) });
}

/**
 * @param {Standing} standing
 * @returns {GameState}
 */
function stateOf({ judgement, to_move, stones, legal_points }) {
  const { black, white, to_move: first } = judgement;
  return {
    rule: judgement.rule,
    size: judgement.size,
    setup: black && white && first ? Object.freeze({ black, white, to_move: first }) : null,
    moves: judgement.moves,
    toMove: to_move,
    stones,
    legalPoints: legal_points,
    forbidden: judgement.forbidden ?? Object.freeze({}),
    opening: judgement.opening ?? null,
    outcome: endingOf(judgement),
  };
}

/**
 * @param {Referee} referee
 * @param {Game | Start} start
 * @returns {Game}
 */
export function newGame(referee, start) {
  /** @type {GameMethods & ThisType<Game>} */
  const methods = {
    play(move) {
      if (typeof move !== "string") {
        throw new GorenError("not-a-move", 'a move is a string, such as "h8" or "pass"');
      }
      Object.assign(this, stateOf(referee.play(this, move)));
    },

    undo() {
      const position = this.toJSON();
      const last = position.moves.pop();
      Object.assign(this, stateOf(referee.play(position)));
      return last ?? null;
    },

    toJSON() {
      const { rule, size, setup, moves } = this;
      const stones = setup && { ...setup, black: [...setup.black], white: [...setup.white] };
      return { rule, size, ...stones, moves: [...moves] };
    },
  };
  const state = stateOf(referee.play(positionOf("a game", start)));
  return Object.assign(Object.create(methods), state);
}

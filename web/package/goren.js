// What `load` gives. types.d.ts describes it.

/** @import { Read } from "./modules.js" */
/** @import { Keys } from "./options.js" */
/** @import { ChooseOptions, Game, Goren, LoadOptions, SearchOptions, SolveOptions, Start, Stoppable } from "./types.js" */
import { GorenError } from "./errors.js";
import { newGame, positionOf } from "./game.js";
import { compiler } from "./modules.js";
import { requireKeys } from "./options.js";
import { startReferee } from "./referee.js";
import { Solver } from "./solver.js";

/** WebAssembly has 4 GB, and a search needs some of them beside its tables. */
const MOST_MEGABYTES = 2048;

/** @type {Keys<LoadOptions>} */
const LOAD_KEYS = { memory: true, referee: true, solver: true };
/** @type {Keys<Stoppable>} */
const VERIFY_KEYS = { shouldStop: true };
/** @type {Keys<ChooseOptions>} */
const CHOOSE_KEYS = { level: true, seed: true, time: true, nodes: true, shouldStop: true };
/** @type {Keys<SearchOptions<"solve">>} */
const SEARCH_KEYS = {
  mode: true,
  time: true,
  nodes: true,
  depth: true,
  shortest: true,
  all: true,
  onProgress: true,
  shouldStop: true,
};
/** @type {Keys<SolveOptions>} */
const SOLVE_KEYS = { ...SEARCH_KEYS, certificate: true };

/** @typedef {Stoppable & { onProgress?: (progress: any) => void }} Callbacks */

/** @param {string} text */
const encoded = (text) => new TextEncoder().encode(text);

/**
 * A copy, so that the caller may go on using its own.
 * @param {unknown} proof
 */
function bytesOf(proof) {
  if (typeof proof === "string") return encoded(proof);
  if (proof instanceof ArrayBuffer) return new Uint8Array(proof).slice();
  if (ArrayBuffer.isView(proof)) {
    return new Uint8Array(proof.buffer, proof.byteOffset, proof.byteLength).slice();
  }
  if (typeof proof === "object" && proof !== null) return encoded(JSON.stringify(proof));
  const mend = "solve gives one for a win or loss, with { certificate: true }";
  throw new GorenError("invalid", `verify takes a proof, not ${proof}; ${mend}`);
}

/** @param {LoadOptions} options */
function megabytesIn({ memory }) {
  if (memory === undefined) return undefined;
  if (Number.isInteger(memory) && memory >= 1 && memory <= MOST_MEGABYTES) return memory;
  throw new GorenError("invalid", `memory is a whole number of megabytes, 1 to ${MOST_MEGABYTES}`);
}

/**
 * @param {Read} read
 * @param {LoadOptions} [options]
 * @returns {Promise<Goren>}
 */
export async function loadWith(read, options = {}) {
  requireKeys("load", options, LOAD_KEYS);
  const compileSolver = compiler("solver", read, options.solver);
  const solver = new Solver(compileSolver, megabytesIn(options));
  const referee = await startReferee(await compiler("referee", read, options.referee)());

  /**
   * @param {string} route
   * @param {Uint8Array} body
   * @param {Callbacks} callbacks
   */
  async function ask(route, body, { onProgress, shouldStop }) {
    const bytes = await solver.answer({
      route,
      body,
      // `choose` takes it for its seed, unless it is given one.
      id: Math.floor(Math.random() * Number.MAX_SAFE_INTEGER),
      onProgress: onProgress && ((json) => onProgress(JSON.parse(json))),
      shouldStop,
    });
    // `proof` is a number that only the page can use.
    const { proof: _, ...answer } = JSON.parse(new TextDecoder().decode(bytes));
    return answer;
  }

  /**
   * The question is written before the first `await`, so later changes to the game do not reach it.
   * @param {string} route
   * @param {Record<string, true>} keys
   * @returns {(game: Game | Start, options?: Callbacks) => Promise<any>}
   */
  function search(route, keys) {
    return async (game, options = {}) => {
      requireKeys(route, options, keys);
      const { onProgress, shouldStop, ...question } = options;
      const body = JSON.stringify({ ...positionOf(`${route}'s game`, game), ...question });
      return ask(route, encoded(body), { onProgress, shouldStop });
    };
  }

  return {
    game: (start = {}) => newGame(referee, start),
    prepare: async () => void (await compileSolver()),
    solve: search("solve", SOLVE_KEYS),
    moves: search("moves", SEARCH_KEYS),
    defend: search("defend", SEARCH_KEYS),
    review: search("review", SEARCH_KEYS),
    choose: search("choose", CHOOSE_KEYS),
    async verify(proof, options = {}) {
      requireKeys("verify", options, VERIFY_KEYS);
      return ask("verify", bytesOf(proof), options);
    },
  };
}

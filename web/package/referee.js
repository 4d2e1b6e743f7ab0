// The small module of WebAssembly. Each call takes less than a frame, on any thread.

/** @import { Color, Judged, Point } from "./keys.js" */
import { errorFrom } from "./errors.js";
import { bindings } from "./referee/goren.js";

/**
 * @typedef {object} Standing
 * @property {Judged} judgement
 * @property {Color} to_move
 * @property {Record<Point, Color>} stones
 * @property {Point[]} legal_points
 */

/** @typedef {Awaited<ReturnType<typeof startReferee>>} Referee */

/** @param {() => string} call */
function guarded(call) {
  try {
    return call();
  } catch (thrown) {
    throw errorFrom(thrown);
  }
}

/** @param {WebAssembly.Module} module */
export async function startReferee(module) {
  const wasm = bindings();
  await wasm({ module_or_path: module });
  return {
    /**
     * The JSON that the route `judge` answers. It refuses a position that is not in the plain form.
     * @param {string} position
     */
    judge: (position) => guarded(() => wasm.judge(position)),

    /**
     * How a live game stands. It is frozen, so it can be handed out.
     * @param {object} position
     * @param {string} [next] a move to add
     * @returns {Standing}
     */
    play(position, next) {
      const text = JSON.stringify(position);
      const standing = guarded(() => wasm.play(text, next));
      return JSON.parse(standing, (_, value) => Object.freeze(value));
    },
  };
}

// The large module of WebAssembly, which answers every route of docs/page.md on the calling thread.

import { errorFrom } from "./errors.js";
import { bindings } from "./solver/goren.js";

/**
 * @typedef {object} Request
 * @property {string} route
 * @property {Uint8Array} body
 * @property {string} [query]
 * @property {number} [id] under which a proof or library that it leaves is held
 * @property {(json: string) => unknown} [onProgress]
 * @property {() => unknown} [shouldStop]
 */

/** Calls a request's callbacks. What they throw must not pass through Rust, so it stops the search. */
class Watcher {
  /** @type {{ thrown: unknown } | null} */
  failure = null;
  isStopped = false;

  /** @param {Request} request */
  constructor(request) {
    this.request = request;
  }

  shouldStop() {
    this.isStopped ||= Boolean(this.call(() => this.request.shouldStop?.()));
    return this.isStopped || this.failure !== null;
  }

  /** @param {string} json */
  progress(json) {
    this.call(() => this.request.onProgress?.(json));
  }

  /** @param {() => unknown} callback */
  call(callback) {
    try {
      return this.failure ? undefined : callback();
    } catch (thrown) {
      this.failure = { thrown };
    }
  }
}

/** @param {WebAssembly.Module} module */
async function instantiate(module) {
  const wasm = bindings();
  await wasm({ module_or_path: module }).catch((thrown) => Promise.reject(errorFrom(thrown)));
  return wasm;
}

export class Solver {
  /** @type {ReturnType<typeof bindings> | null} */
  wasm = null;
  /** @type {Promise<unknown>} */
  lastTurn = Promise.resolve();

  /**
   * @param {() => Promise<WebAssembly.Module>} compile
   * @param {number} [megabytes] for the tables of a search
   */
  constructor(compile, megabytes) {
    this.compile = compile;
    this.megabytes = megabytes;
  }

  /**
   * The bytes of the answer. Requests take turns, so none meets an instance that has crashed.
   * @param {Request} request
   */
  answer(request) {
    const answer = this.lastTurn.then(() => this.answerNow(request));
    this.lastTurn = answer.catch(() => {});
    return answer;
  }

  /** @param {Request} request */
  async answerNow(request) {
    const { route, query = "", body, id = 0 } = request;
    this.wasm ??= await instantiate(await this.compile());
    const watcher = new Watcher(request);
    let bytes;
    try {
      bytes = this.wasm.answer(route, query, body, id, this.megabytes, watcher);
    } catch (thrown) {
      const error = errorFrom(thrown);
      if (error.code === "crashed") this.wasm = null;
      throw watcher.failure ? watcher.failure.thrown : error;
    }
    if (watcher.failure) throw watcher.failure.thrown;
    return bytes;
  }
}

/** @import * as Public from "./types.js" */

/** @implements {Public.GorenError} */
export class GorenError extends Error {
  name = "GorenError";

  /**
   * @param {Public.ErrorCode} code
   * @param {string} message
   * @param {unknown} [cause]
   */
  constructor(code, message, cause) {
    super(message, cause === undefined ? {} : { cause });
    this.code = code;
  }
}

/**
 * What WebAssembly has thrown, as an error. goren's own refusal is a string of JSON, which becomes
 * the cause. Anything else is a crash.
 * @param {unknown} thrown
 */
export function errorFrom(thrown) {
  if (typeof thrown === "string") {
    const refusal = JSON.parse(thrown);
    return new GorenError(refusal.code ?? "invalid", refusal.error, refusal);
  }
  const message = `goren has crashed, most likely for lack of memory; give load() a smaller memory (${thrown})`;
  return new GorenError("crashed", message, thrown);
}

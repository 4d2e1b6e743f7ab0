// What a caller hands in is checked first, since a key that nothing reads is likely a slip.

import { GorenError } from "./errors.js";

/**
 * The keys that an object of type `T` may have. tsc fails a list that lacks one.
 * @template T
 * @typedef {Record<keyof T, true>} Keys
 */

/**
 * @param {string} taker the function, for the message
 * @param {unknown} given
 * @param {Record<string, true>} keys
 */
export function requireKeys(taker, given, keys) {
  const known = Object.keys(keys).join(", ");
  if (typeof given !== "object" || given === null || Array.isArray(given)) {
    throw new GorenError("invalid", `${taker} takes an object, with any of ${known}`);
  }
  for (const [key, value] of Object.entries(given)) {
    if (!Object.hasOwn(keys, key)) {
      throw new GorenError("invalid", `${taker} has no key "${key}"; use ${known}`);
    }
    const isCallback = key === "onProgress" || key === "shouldStop";
    if (value !== undefined && isCallback !== (typeof value === "function")) {
      const mend = isCallback ? "a function" : "a value, not a function";
      throw new GorenError("invalid", `${key} must be ${mend}`);
    }
    // JSON would make null of it, which stands for the default.
    if (typeof value === "number" && !Number.isFinite(value)) {
      throw new GorenError("invalid", `${key} is ${value}; give a finite number`);
    }
  }
}

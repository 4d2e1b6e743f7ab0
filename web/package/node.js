// The entry for Node, whose fetch reads no files.

// @ts-expect-error tsc knows only a browser here.
import { readFile } from "node:fs/promises";
import { loadWith } from "./goren.js";

export { GorenError } from "./errors.js";

/** @type {typeof import("./types.js").load} */
export const load = (options) => loadWith(readFile, options);

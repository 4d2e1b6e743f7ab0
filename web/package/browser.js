// The entry for browsers and their workers.

import { loadWith } from "./goren.js";
import { download } from "./modules.js";

export { GorenError } from "./errors.js";

/** @type {typeof import("./types.js").load} */
export const load = (options) => loadWith(download, options);

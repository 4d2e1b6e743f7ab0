// What went wrong, in the page's language. goren's own sentences are English, so another language
// words the cause from the refusal's keys, and offers the sentence as a detail.

/** @import { TextKey } from "./i18n.js" */
/** @import { Refusal } from "./keys.js" */
/** @import { Message } from "./types.js" */
import { ApiError } from "./api.js";
import { hasServer } from "./carrier.js";
import { locale, t } from "./i18n.js";

/** An error that the page has worded itself. */
export class PageError extends Error {}

/** @type {Record<string, TextKey>} by the setting that would mend it */
const DOUBTS = {
  rule: "doubtRule",
  size: "doubtSize",
  to_move: "doubtTurn",
  encoding: "doubtEncoding",
  rows_down: "doubtRows",
  lines: "doubtLines",
  skip_i: "doubtColumns",
  swap_signs: "doubtSigns",
};

/** @type {Record<string, TextKey>} */
const CAUSES = { limit: "pastLimit", "not-a-game": "notAGame", unfit: "unfit", damaged: "damaged" };

/** @type {Record<number, TextKey>} by status */
const TROUBLES = {
  0: hasServer ? "offline" : "notLoaded",
  408: "tooSlow",
  410: "libraryGone",
  429: "busy",
  507: "outOfMemory",
};

/**
 * @param {Refusal} refusal a reader's warning, too
 * @param {TextKey} otherwise
 * @returns {Message}
 */
export function worded({ error, hints = [], cause = "", line }, otherwise) {
  if (locale() === "en") return { text: error };
  // Another encoding is a last resort for any file that is refused, and seldom the cause.
  const likely =
    cause === "not-a-game" ? [] : hints.filter((hint) => !cause || hint !== "encoding");
  const doubt = likely.map((hint) => DOUBTS[hint]).find(Boolean);
  const text = t(doubt ?? CAUSES[cause] ?? otherwise);
  return { text: line ? t("onLine", { n: line, text }) : text, detail: error };
}

/**
 * @param {unknown} error
 * @returns {Message}
 */
export function explain(error) {
  if (error instanceof PageError) return { text: error.message };
  if (!(error instanceof ApiError)) return { text: t("failed"), detail: String(error) };
  const trouble = TROUBLES[error.status];
  if (trouble) return { text: t(trouble) };
  return worded(error.refusal, error.status === 413 ? "pastLimit" : "failed");
}

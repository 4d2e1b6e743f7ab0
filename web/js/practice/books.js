// Books of puzzles: what makes a file one, and how its list shows them.

/** @import { Archive } from "../archive.js" */
/** @import { GameSummary } from "../keys.js" */
import { html } from "../dom.js";
import { t } from "../i18n.js";
import { nextAmong, progressOf } from "./progress.js";

const KEY_PREFIX = "book-";
const FNV_OFFSET = 0x811c9dc5;
const FNV_PRIME = 0x01000193;

/**
 * Whether a file's games have tasks, or are all bare positions.
 * @param {GameSummary[]} games
 */
export const isBook = (games) =>
  games.length > 1 && (games.some((game) => game.task) || games.every((game) => !game.moves));

/** @param {string | undefined} file the key of a file */
export const isKeyOfBook = (file) => Boolean(file?.startsWith(KEY_PREFIX));

/**
 * The same whenever a book is opened in the same way, under any name.
 * @param {Blob} bytes
 * @param {URLSearchParams} query how it is read
 */
export async function keyOfBook(bytes, query) {
  const chosen = [...query].filter(([key]) => !/^(name|default_.*)$/.test(key));
  const content = new Uint8Array(await new Blob([bytes, chosen.join()]).arrayBuffer());
  // Browsers offer their own digests only over https.
  let hash = FNV_OFFSET;
  for (const byte of content) hash = Math.imul(hash ^ byte, FNV_PRIME);
  return `${KEY_PREFIX}${content.length}-${(hash >>> 0).toString(16)}`;
}

/**
 * The puzzle to do next.
 * @param {Archive} book
 * @param {number} [left] one that the learner is leaving
 */
export function nextIn({ file, games }, left) {
  const others = [...games.keys()].filter((number) => !games[number]?.error && number !== left);
  return nextAmong(file, others, left) ?? left ?? 0;
}

/**
 * Gives the sign of each puzzle in a book's list.
 * @param {Archive} book
 */
export function signsOf(book) {
  const { results } = progressOf(book.file);
  const next = nextIn(book);
  return (/** @type {number} */ number) => {
    const state = results[number] ?? (number === next && "next");
    return state && html("span", { class: `sign ${state}` }, t(`sign-${state}`));
  };
}

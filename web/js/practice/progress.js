// What the learner has solved and failed in each book. docs/page.md gives the format.

import { recall, remember } from "../preferences.js";

const VERSION = 1;

/** @typedef {"solved" | "failed"} Result */
/**
 * @typedef {object} Progress
 * @property {number} version
 * @property {Record<number, Result>} results by the puzzle's number, from 0
 * @property {number} last the puzzle that was last on the board
 */

/** @type {Map<string, Progress>} what the browser has refused to keep */
const unsaved = new Map();

/**
 * @param {string} book
 * @returns {Progress | null}
 */
function stored(book) {
  try {
    return JSON.parse(recall(`practice.${book}`) ?? "null");
  } catch {
    return null;
  }
}

/**
 * It is read each time, since another tab may have added to it.
 * @param {string} book the key of its file
 * @returns {Progress}
 */
export function progressOf(book) {
  const saved = unsaved.get(book) ?? stored(book);
  return saved?.version === VERSION ? saved : { version: VERSION, results: {}, last: 0 };
}

/** @param {string} book */
export const isRemembered = (book) => !unsaved.has(book);

/**
 * A puzzle that has once been solved stays so.
 * @param {string} book
 * @param {number} number
 * @param {Result} [result]
 */
export function noteVisit(book, number, result) {
  const progress = { ...progressOf(book), last: number };
  if (result && progress.results[number] !== "solved") progress.results[number] = result;
  const text = JSON.stringify(progress);
  // What a newer page has written is left as it is.
  if ((stored(book)?.version ?? VERSION) <= VERSION) remember(`practice.${book}`, text);
  if (recall(`practice.${book}`) === text) unsaved.delete(book);
  else unsaved.set(book, progress);
}

/** @param {string} book */
export function countsOf(book) {
  const results = Object.values(progressOf(book).results);
  const solved = results.filter((result) => result === "solved").length;
  return { solved, failed: results.length - solved };
}

/**
 * The first puzzle from `first` on that is new, or else failed. The search goes round the book's end.
 * @param {string} book
 * @param {number[]} numbers those of its puzzles
 * @param {number} first
 */
export function nextAmong(book, numbers, first = progressOf(book).last) {
  const { results } = progressOf(book);
  const inTurn = [...numbers.filter((n) => n >= first), ...numbers.filter((n) => n < first)];
  const failed = inTurn.find((number) => results[number] === "failed");
  return inTurn.find((number) => !results[number]) ?? failed ?? inTurn[0];
}

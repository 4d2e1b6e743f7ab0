// Notation only. What is legal and who has won is for goren to say.

/** @import { Color } from "./keys.js" */

export const PASS = "pass";

/** @param {number} column from 0 */
export const letter = (column) => String.fromCharCode(97 + column);

/**
 * @param {number} column from 0 on the left
 * @param {number} row from 0 at the bottom
 */
export const pointAt = (column, row) => `${letter(column)}${row + 1}`;

/** @param {string} point */
export const placeOf = (point) => ({
  column: point.charCodeAt(0) - 97,
  row: Number(point.slice(1)) - 1,
});

/**
 * @param {string} move
 * @param {number} size
 */
export function fits(move, size) {
  const { column, row } = placeOf(move);
  return move === PASS || (column < size && row < size);
}

/**
 * The moves of a string such as `h8i9pass`, or null if it holds anything else.
 * @param {string} text
 */
export function splitMoves(text) {
  const packed = text.toLowerCase().replace(/[\s,]/g, "");
  const moves = [...packed.matchAll(/pass|[a-z][1-9]\d?/g)].map(([move]) => move);
  return moves.join("") === packed ? moves : null;
}

/**
 * @param {Color} color
 * @returns {Color}
 */
export const opponent = (color) => (color === "black" ? "white" : "black");

/**
 * Whose turn it is, `plies` moves after it was `first`'s.
 * @param {Color} first
 * @param {number} plies
 */
export const turnAfter = (first, plies) => (plies % 2 === 0 ? first : opponent(first));

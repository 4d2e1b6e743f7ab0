// A position in the address: #v=1&rule=renju&size=15&moves=h8i9j8&at=2. See docs/page.md.

/** @import { Position, Rule } from "./keys.js" */
import { fits, PASS, splitMoves } from "./points.js";

/** @type {Rule[]} */
export const RULES = ["freestyle", "standard", "renju", "caro", "caro-overline"];
export const SIZES = Array.from({ length: 22 }, (_, step) => 5 + step);
const VERSION = "1";

/** @typedef {{ start: Position, moves: string[], at: number }} Link */

/** A link that cannot be read. */
export class LinkError extends Error {
  /** @param {string} key the part of the link that is wrong */
  constructor(key) {
    super(`the link's "${key}" cannot be read`);
    this.key = key;
  }
}

/** @param {Link} link */
export function writeLink({ start, moves, at }) {
  const parts = new URLSearchParams({ v: VERSION, rule: start.rule, size: String(start.size) });
  if (start.black.length > 0) parts.set("black", start.black.join(""));
  if (start.white.length > 0) parts.set("white", start.white.join(""));
  if (start.to_move !== "black") parts.set("to_move", start.to_move);
  if (moves.length > 0) parts.set("moves", moves.join(""));
  if (at < moves.length) parts.set("at", String(at));
  return `#${parts}`;
}

/**
 * @param {string} hash
 * @returns {Link}
 * @throws {LinkError}
 */
export function readLink(hash) {
  const parts = new URLSearchParams(hash.replace(/^#/, ""));
  /**
   * @template T
   * @param {string} key
   * @param {T[]} choices
   * @param {T} fallback
   */
  const oneOf = (key, choices, fallback) => {
    const found = choices.find((choice) => String(choice) === parts.get(key));
    if (found === undefined && parts.has(key)) throw new LinkError(key);
    return found ?? fallback;
  };
  oneOf("v", [VERSION], VERSION);
  const size = oneOf("size", SIZES, 15);
  /** @param {string} key */
  const list = (key) => {
    const moves = splitMoves(parts.get(key) ?? "");
    if (!moves?.every((move) => (move === PASS ? key === "moves" : fits(move, size)))) {
      throw new LinkError(key);
    }
    return moves;
  };
  const moves = list("moves");
  return {
    start: {
      rule: oneOf("rule", RULES, "freestyle"),
      size,
      black: list("black"),
      white: list("white"),
      to_move: oneOf("to_move", /** @type {Position["to_move"][]} */ (["black", "white"]), "black"),
    },
    moves,
    at: oneOf("at", [...moves.keys(), moves.length], moves.length),
  };
}

// Games for the tests.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { project } from "./hosts.js";

/** Black has a five to play on move 9, and loses instead. */
export const BLUNDER =
  "(;GM[4]SZ[9]RU[Renju]PB[Ann];B[ee];W[aa];B[de];W[ab];B[fe];W[ac];B[ge];W[ad];B[ia];W[ae])";
export const SMALL_LIBRARY = readFileSync(join(project, "examples/library.sgf"), "utf8");
export const LONG_GAME = readFileSync(join(project, "examples/game.sgf"), "utf8");

/** An SGF of about 15,000 nodes: five choices at each of six moves, each move on a row of its own. */
export function library(depth = 0) {
  const [color, row] = ["BW"[depth % 2], "acegik"[depth]];
  const lines =
    depth < 6
      ? [..."adgjm"].map((column) => `(;${color}[${column}${row}]${library(depth + 1)})`)
      : [];
  return depth === 0 ? `(;GM[4]SZ[15]RU[Renju]${lines.join("")})` : lines.join("");
}

/** Reviews that blunder, and goes to it. */
export async function review(user) {
  await user.visit();
  await user.upload("game.sgf", BLUNDER);
  await user.openTab("Review");
  await user.press("Review game");
  await user.press("9. i9 ??");
}

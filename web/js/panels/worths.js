// What each move is worth, on the board and in words.

/** @import { Mark } from "../board.js" */
/** @import { TextKey } from "../i18n.js" */
/** @import { Worth } from "../keys.js" */
import { t } from "../i18n.js";
import { hint, pointList } from "./parts.js";

/** @type {Record<string, { kind: string, tip: TextKey }>} */
const LOOKS = {
  win: { kind: "wins", tip: "worthWin" },
  loss: { kind: "loses", tip: "worthLoss" },
  none: { kind: "holds", tip: "worthNone" },
};

/**
 * An undecided move has no mark. Where most moves lose alike, only a dot says so.
 * @param {string} mode
 * @param {Worth[]} worths
 * @returns {Mark[]}
 */
export function worthMarks(mode, worths) {
  const losses = worths.filter((worth) => worth.result === "loss").map((worth) => worth.plies);
  const isCommon = (/** @type {Worth} */ { result, plies }) =>
    result === "loss" && losses.filter((other) => other === plies).length > worths.length / 4;
  return worths.flatMap((worth) => {
    const { move: point, result, plies } = worth;
    const look = LOOKS[result];
    const text = plies === undefined || isCommon(worth) ? undefined : String(plies);
    const kind = `${look?.kind} worth`;
    const tip = result === "none" && mode === "full" ? "worthDrawn" : look?.tip;
    return tip ? [{ point, kind, text, tip: t(tip, { point, n: plies ?? 0 }) }] : [];
  });
}

/**
 * @param {string} mode
 * @param {Worth[]} worths
 */
export function worthView(mode, worths) {
  const count = (/** @type {string} */ result) =>
    worths.filter((it) => it.result === result).length;
  const wins = worths.filter((worth) => worth.result === "win");
  wins.sort((one, other) => (one.plies ?? 0) - (other.plies ?? 0));
  const counts = {
    wins: count("win"),
    losses: count("loss"),
    none: count("none"),
    open: count("unknown"),
  };
  const by = mode === "full" ? "" : ` ${t("worthMode", { mode: mode.toUpperCase() })}`;
  return [
    hint(
      t("worthCounts", { ...counts, neither: t(mode === "full" ? "drawnMoves" : "neitherMoves") }) +
        by,
    ),
    ...pointList(
      t("winningMoves"),
      "wins",
      wins.map((worth) => worth.move),
    ),
  ];
}

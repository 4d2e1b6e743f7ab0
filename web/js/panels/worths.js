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
  unknown: { kind: "survives", tip: "worthUnknown" },
};

/**
 * Whether most moves lose, so that the others are the news.
 * @param {Worth[]} worths
 */
const mostLose = (worths) =>
  worths.filter((worth) => worth.result === "loss").length > worths.length / 2;

/**
 * An undecided move has a mark only where most lose. Where many lose alike, only a dot says so.
 * @param {string} mode
 * @param {Worth[]} worths
 * @returns {Mark[]}
 */
export function worthMarks(mode, worths) {
  const losses = worths.filter((worth) => worth.result === "loss").map((worth) => worth.plies);
  const isCommon = (/** @type {Worth} */ { result, plies }) =>
    result === "loss" && losses.filter((other) => other === plies).length > worths.length / 4;
  const hasFewLeft = mostLose(worths);
  const marked = hasFewLeft ? worths : worths.filter((it) => it.result !== "unknown");
  return marked.flatMap((worth) => {
    const { move: point, result, plies } = worth;
    const look = LOOKS[result];
    const text = plies === undefined || isCommon(worth) ? undefined : String(plies);
    const kind = `${look?.kind} worth`;
    const tip = result === "none" && mode === "full" ? "worthDrawn" : look?.tip;
    const radius = hasFewLeft && result !== "loss" ? "large" : "small";
    return tip ? [{ point, kind, text, radius, tip: t(tip, { point, n: plies ?? 0 }) }] : [];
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
  const rare = (/** @type {string} */ result) =>
    mostLose(worths) ? worths.filter((it) => it.result === result).map((it) => it.move) : [];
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
    ...pointList(t(mode === "full" ? "drawnMoves" : "neitherMoves"), "holds", rare("none")),
    ...pointList(t("survivingMoves"), "survives", rare("unknown")),
  ];
}

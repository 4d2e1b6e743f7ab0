// Who had a forced win after each move of a review.

/** @import { TextKey } from "../i18n.js" */
/** @import { Color } from "../keys.js" */
/** @import { Reviewed } from "../types.js" */
import { winnerOf } from "../answers.js";
import { app, visit } from "../app.js";
import { button, html, stoneIcon } from "../dom.js";
import { t, word } from "../i18n.js";

/** @type {Record<string, TextKey>} */
const NEWS = { none: "noWin", unknown: "noneFound", unsearched: "notSearched" };

/** @param {{ kind: string }} mark */
export const slip = (mark) => (mark.kind === "missed-win" ? "slip" : "");

/**
 * After move `number`.
 * @param {Reviewed["review"]} review
 * @param {number} number
 * @returns {Color | "none" | "unknown" | "unsearched"}
 */
function standing({ notes, last, at, result, unsearched = 0 }, number) {
  if (number === at) return result === "black" || result === "white" ? result : "none";
  const answer = notes[number]?.before ?? (number === notes.length ? last : undefined);
  const winner = notes[number]?.forced_win ?? (answer && winnerOf(answer, app.study.turn(number)));
  if (winner || answer?.result === "none") return winner ?? "none";
  return !answer || number < unsearched ? "unsearched" : "unknown";
}

/** @param {Reviewed} reviewed */
export function timeline({ review, path }) {
  const bars = path.slice(1, review.notes.length + 1).map((node) => {
    const state = standing(review, node.depth);
    const mark = review.notes[node.depth - 1]?.mark;
    const news = t(NEWS[state] ?? "hasWin", { color: word(state) });
    const label = `${node.depth}. ${word(node.move)}: ${news}`;
    const look = { class: state, title: label, "aria-label": label, tabindex: -1 };
    return button(
      { ...look, "aria-current": String(node === app.node), click: () => visit(node) },
      mark && html("i", { class: slip(mark) }),
    );
  });
  const key = (/** @type {Color} */ color) =>
    html("span", {}, stoneIcon(color), t("hasWin", { color: t(color) }));
  return [
    html("div", { class: "timeline", role: "group", "aria-label": t("timeline") }, ...bars),
    html("p", { class: "legend" }, key("black"), key("white")),
  ];
}

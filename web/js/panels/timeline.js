// A review's graph: after each move, who had a forced win, or else who seemed to stand better.

/** @import { TextKey } from "../i18n.js" */
/** @import { Color, Note } from "../keys.js" */
/** @import { Reviewed } from "../types.js" */
import { winnerOf } from "../answers.js";
import { app, visit } from "../app.js";
import { button, html } from "../dom.js";
import { t, word } from "../i18n.js";
import { scoreOf } from "../opinions.js";
import { percent } from "./judgement.js";

/** @type {Record<string, TextKey>} */
const NEWS = { none: "noWin", unknown: "noneFound", unsearched: "notSearched" };

/**
 * How a move is marked, if it is a turning point or seems a slip.
 * @param {Note | undefined} note
 */
export function signOf(note) {
  if (note?.mark?.kind === "missed-win") return { look: "missed", text: "?" };
  if (note?.mark) return { look: "blunder", text: "??" };
  return note?.slip && { look: "slip", text: "?!" };
}

/**
 * Black's estimated score after move `number`.
 * @param {Reviewed["review"]} review
 * @param {number} number
 */
export function scoreAfter({ notes, last }, number) {
  if (number < notes.length) return notes[number]?.score;
  const score = last?.estimate && scoreOf(last.estimate);
  return score !== undefined && app.study.turn(number) === "white" ? 1 - score : score;
}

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
    const sign = signOf(review.notes[node.depth - 1]);
    const score = state === "unknown" ? scoreAfter(review, node.depth) : undefined;
    const news =
      score === undefined
        ? t(NEWS[state] ?? "hasWin", { color: word(state) })
        : t("estimatedForBlack", { n: percent(score) });
    const label = `${node.depth}. ${word(node.move)}: ${news}`;
    const look = { class: state, title: label, "aria-label": label, tabindex: -1 };
    return button(
      { ...look, "aria-current": String(node === app.node), click: () => visit(node) },
      score !== undefined && lead(score),
      sign && html("i", { class: sign.look }),
    );
  });
  const key = (/** @type {string} */ look, /** @type {TextKey} */ text) =>
    html("span", {}, html("span", { class: `swatch ${look}` }), t(text));
  return [
    html("div", { class: "timeline", role: "group", "aria-label": t("timeline") }, ...bars),
    html(
      "p",
      { class: "legend" },
      key("solid", "keyProvedWin"),
      key("hatched", "keyEstimate"),
      t("keyBlackUp"),
    ),
  ];
}

/**
 * The hatched bar of an estimate.
 * @param {number} score Black's
 */
function lead(score) {
  const bar = html("span", { class: `lead ${score >= 0.5 ? "up" : "down"}` });
  bar.style.setProperty("--lead", String(2 * Math.abs(score - 0.5)));
  return bar;
}

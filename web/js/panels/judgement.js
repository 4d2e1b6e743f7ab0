// Who stands better, and the moves to compare: what is proved of each, what is estimated, and how it
// has scored. A proof is solid and upright. An estimate is dashed or hatched, and slanted.

/** @import { Mark } from "../board.js" */
/** @import { Child } from "../dom.js" */
/** @import { TextKey } from "../i18n.js" */
/** @import { Color, Estimate, PlayedMove, PlayedMoves, Worth } from "../keys.js" */
import { act, app } from "../app.js";
import { button, html } from "../dom.js";
import { play } from "../edits.js";
import { locale, t, word } from "../i18n.js";
import { scoreOf } from "../opinions.js";
import { PASS } from "../points.js";
import { hint, preview } from "./parts.js";

const SHOWN_ESTIMATES = 4;
const SHOWN_PLAYED = 8;
/** Later moves of an estimate's line have had little search. */
const LIKELY_MOVES = 8;

/**
 * @typedef {object} Judgement
 * @property {Estimate[]} estimates the best first
 * @property {Worth[]} worths
 * @property {{ name: string, played: PlayedMoves | null } | null} archive
 */

/** @typedef {{ move: string, estimate?: Estimate, played?: PlayedMove }} Row */

/**
 * Only a proof is certain, so an estimate is never shown as 0 or 100.
 * @param {number} share
 */
export const percent = (share) => Math.min(Math.max(Math.round(100 * share), 1), 99);

/** @param {string} text */
export const estimated = (text) => html("span", { class: "estimated" }, text);

/** @param {number} score Black's */
export function standing(score) {
  const lead = Math.abs(score - 0.5);
  const color = t(score >= 0.5 ? "black" : "white");
  if (lead < 0.05) return t("aboutEven");
  if (lead < 0.15) return t("slightlyBetter", { color });
  return t(lead < 0.35 ? "standsBetter" : "muchBetter", { color });
}

/**
 * @param {Estimate} estimate
 * @param {Color} mover
 */
function standingView(estimate, mover) {
  const { win, draw, loss } = estimate;
  const [black, white] = mover === "black" ? [win, loss] : [loss, win];
  const parts = Object.entries({ black, draw, white }).map(([name, share]) => {
    const part = html("i", { class: name });
    part.style.flexGrow = String(share);
    return part;
  });
  const chances = { black: percent(black), draw: Math.round(100 * draw), white: percent(white) };
  return html(
    "div",
    { class: "standing" },
    html("p", {}, t("estimateIs", { standing: standing(black + draw / 2) })),
    html("div", { class: "chances", "aria-hidden": "true" }, ...parts),
    hint(t("chances", chances)),
  );
}

/**
 * A move that was played stands for its mirror images too, so it joins the row of one of them.
 * @param {Judgement} judgement
 */
function rowsOf({ estimates, archive }) {
  /** @type {Row[]} */
  const rows = estimates
    .slice(0, SHOWN_ESTIMATES)
    .map((estimate) => ({ move: estimate.line[0] ?? PASS, estimate }));
  for (const [rank, played] of (archive?.played?.moves ?? []).entries()) {
    const row = rows.find(({ move }) => move === played.move || played.images.includes(move));
    if (row) row.played = played;
    else if (rank < SHOWN_PLAYED) rows.push({ move: played.move, played });
  }
  return rows;
}

/** @type {Record<string, TextKey>} */
const PROVED = { win: "provedWin", loss: "provedLoss", none: "provedDraw" };

/**
 * @param {Row} row
 * @param {Worth[]} worths
 */
function valueCell({ move, estimate }, worths) {
  const worth = worths.find((worth) => worth.move === move);
  const proved = PROVED[worth?.result ?? ""];
  if (proved) return html("span", { class: "proved" }, t(proved, { n: worth?.plies ?? 0 }));
  const known = estimate ?? worth?.estimate;
  return known && estimated(`≈ ${percent(scoreOf(known))}%`);
}

/** @param {PlayedMove} played */
function scored({ played, scored, unfinished }) {
  const finished = played - unfinished;
  return finished > 0 ? `${Math.round((100 * scored) / finished)}%` : "–";
}

/** @param {Judgement} judgement */
function table(judgement) {
  const first = app.study.turn(app.node.depth);
  const hasGames = Boolean(judgement.archive?.played?.games);
  const cells = (/** @type {"th" | "td"} */ tag, /** @type {Child[]} */ children) =>
    html("tr", {}, ...children.slice(0, hasGames ? 4 : 2).map((child) => html(tag, {}, child)));
  const rows = rowsOf(judgement).map((row) => {
    const { move, estimate, played } = row;
    const actions = {
      "data-key": `compare ${move}`,
      click: () => act(() => play(move)),
      mouseenter: () => estimate && preview({ first, moves: estimate.line.slice(0, LIKELY_MOVES) }),
      mouseleave: () => preview(null),
    };
    return cells("td", [
      button({ class: "chip", ...actions }, word(move)),
      valueCell(row, judgement.worths),
      played?.played.toLocaleString(locale()),
      played && scored(played),
    ]);
  });
  const headings = [t("moveHeading"), t("scoreFor", { color: t(first) }), t("games"), t("scored")];
  return rows.length > 0 && html("table", { class: "compared" }, cells("th", headings), ...rows);
}

/** @param {NonNullable<Judgement["archive"]>} archive */
function gamesHint({ name, played }) {
  const file = name || t("pastedText");
  return hint(played ? t("gamesReach", { n: played.games, file }) : t("notCounted", { file }));
}

/**
 * @param {Judgement} judgement
 * @returns {Child[]}
 */
export function judgementView(judgement) {
  const [best] = judgement.estimates;
  return [
    best && standingView(best, app.study.turn(app.node.depth)),
    table(judgement),
    judgement.archive && gamesHint(judgement.archive),
  ];
}

/**
 * @param {Estimate} estimate
 * @param {string} point
 * @returns {Mark}
 */
export function estimateMark(estimate, point, isBest = true) {
  const n = percent(scoreOf(estimate));
  const kind = `estimate${isBest ? " best" : ""}`;
  return { point, kind, shape: "square", text: String(n), tip: t("estimateTip", { point, n }) };
}

/**
 * @param {Judgement} judgement
 * @returns {Mark[]}
 */
export function judgementMarks(judgement) {
  const rows = rowsOf(judgement).filter(({ move }) => move !== PASS);
  return rows.map(({ move: point, estimate, played }, rank) => {
    if (estimate) return estimateMark(estimate, point, rank === 0);
    const n = played?.played ?? 0;
    const text = n < 1000 ? String(n) : `${Math.round(n / 1000)}k`;
    return { point, kind: "played", shape: "diamond", text, tip: t("playedTip", { point, n }) };
  });
}

// The list of a file's games, and what is known about the one that is open.

/** @import { GameSummary, Info } from "./types.js" */
import { app } from "./app.js";
import { button, byId, fill, html, stoneIcon, typed } from "./dom.js";
import { t } from "./i18n.js";

const LISTED_GAMES = 200;

/**
 * @typedef {object} Archive
 * @property {Blob} bytes
 * @property {URLSearchParams} query how they are read
 * @property {GameSummary[]} games
 * @property {(index: number) => unknown} open
 */

const picker = typed("games-dialog", HTMLDialogElement);
const filter = typed("games-filter", HTMLInputElement);

/** @type {Archive | null} the one last listed */
let archive = null;
/** @type {WeakMap<Info, { archive: Archive, index: number }>} where an open game came from */
export const origins = new WeakMap();

filter.addEventListener("input", drawGames);

/** @param {Archive} source */
export function showPicker(source) {
  if (source !== archive) filter.value = "";
  archive = source;
  drawGames();
  picker.showModal();
}

/** @param {Info} info */
const occasion = ({ title, event, date }) => [title, event, date].filter(Boolean).join(" · ");

/** @param {Info["recorded"]} result */
const claimed = (result) =>
  result && (result === "draw" ? t("draw") : t("wins", { color: t(result) }));

/**
 * @param {Archive} source
 * @param {GameSummary} game
 * @param {number} index
 */
function gameRow(source, game, index) {
  const players = (game.black || game.white) && `${game.black ?? "?"} – ${game.white ?? "?"}`;
  const origin = origins.get(app.study.info);
  const choose = () => {
    picker.close();
    source.open(index);
  };
  const isOpen = origin?.archive === source && origin.index === index;
  const row = button(
    { disabled: Boolean(game.error), "aria-current": String(isOpen), click: choose },
    html("span", { class: "hint" }, String(index + 1)),
    html(
      "span",
      {},
      html("bdi", {}, players || t("game", { n: index + 1 })),
      html("small", { class: game.error ? "problem" : "hint" }, game.error ?? occasion(game)),
    ),
    html(
      "span",
      { class: "hint" },
      game.moves !== undefined && t("moveCount", { n: game.moves }),
      html("small", {}, claimed(game.recorded)),
    ),
  );
  return html("li", {}, row);
}

function drawGames() {
  if (!archive) return;
  const words = filter.value.toLowerCase().split(/\s+/);
  const rows = [];
  for (const [index, game] of archive.games.entries()) {
    const text = [index + 1, game.black, game.white, occasion(game)].join(" ").toLowerCase();
    if (words.every((wanted) => text.includes(wanted))) rows.push(gameRow(archive, game, index));
    if (rows.length === LISTED_GAMES) break;
  }
  fill(byId("games-list"), ...rows);
  fill(byId("games-count"), t("gamesShown", { shown: rows.length, total: archive.games.length }));
}

/** Who played, where, and the way back to the archive. */
export function drawAbout() {
  const { info } = app.study;
  const origin = origins.get(info);
  const total = origin?.archive.games.length ?? 0;
  const player = (/** @type {"black" | "white"} */ color) =>
    info[color] &&
    html("span", { class: "player" }, stoneIcon(color), html("bdi", {}, info[color]));
  const result = claimed(info.recorded);
  fill(
    byId("about"),
    player("black"),
    player("white"),
    occasion(info) && html("bdi", { class: "hint" }, occasion(info)),
    result && html("span", { class: "hint" }, t("recorded", { result })),
    origin &&
      total > 1 &&
      button(
        { class: "link", "data-key": "games", click: () => showPicker(origin.archive) },
        t("gameOf", { n: origin.index + 1, total }),
      ),
  );
}

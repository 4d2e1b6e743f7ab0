// The list of a file's games, and what is known about the one that is open.

/** @import { Color, GameSummary, Info } from "./keys.js" */
/** @import { Origin } from "./types.js" */
import { ask } from "./api.js";
import { act, app } from "./app.js";
import { button, byId, fill, html, stoneIcon, typed } from "./dom.js";
import { worded } from "./errors.js";
import { locale, t, word } from "./i18n.js";
import { opponent } from "./points.js";
import { isKeyOfBook, nextIn, signsOf } from "./practice/books.js";
import { taskName } from "./practice/words.js";
import { fileOf } from "./store.js";
import { busy } from "./toast.js";

const PAGE = 200;

/** @typedef {{ file: string, name: string, query: string, games: GameSummary[] }} Archive */

const picker = typed("games-dialog", HTMLDialogElement);
const filter = typed("games-filter", HTMLInputElement);

/** @type {Archive | null} the one last listed */
let archive = null;
let listed = PAGE;
/** @type {(archive: Archive, number: number, isPractised?: boolean) => unknown} */
let choose = () => null;

/** @type {typeof choose} */
export const openGameOf = (...choice) => choose(...choice);

/** @param {typeof choose} open opens the game with that number, from 0 */
export function onChoice(open) {
  choose = open;
}

filter.addEventListener("input", () => {
  listed = PAGE;
  drawGames();
});

/** @param {Archive} source */
export function showPicker(source) {
  if (source !== archive) [filter.value, listed] = ["", PAGE];
  archive = source;
  drawGames();
  picker.showModal();
}

/**
 * @param {Origin} origin
 * @returns {Promise<Archive>}
 */
export async function archiveOf(origin) {
  const { file = "", name, query } = origin;
  if (archive?.file === file) return archive;
  const list = async () => ask(`games?${query}`, await fileOf(origin));
  const { games } = await busy(t("reading", { name }), list);
  archive = { file, name, query, games };
  return archive;
}

/** @param {Info} info */
export const occasion = ({ title, event, date }) =>
  [title, event, date].filter(Boolean).join(" · ");

/** @param {string | undefined} name */
const gorensLevel = (name) => name?.match(/^goren, level (\d)$/)?.[1];

/**
 * In a game against goren, the two have names in the page's language.
 * @param {Info} info
 * @param {Color} color
 */
function playerOf(info, color) {
  const level = gorensLevel(info[color]);
  if (level) return t("gorenAtLevel", { n: level });
  return info[color] ?? (gorensLevel(info[opponent(color)]) && t("you"));
}

/** @param {Info} info */
export const players = (info) =>
  (info.black || info.white) &&
  `${playerOf(info, "black") ?? "?"} – ${playerOf(info, "white") ?? "?"}`;

/** @param {Info["recorded"]} result */
const claimed = (result) =>
  result && (result === "draw" ? t("draw") : t("wins", { color: word(result) }));

/**
 * @param {Archive} source
 * @param {number} number
 */
function pick(source, number) {
  picker.close();
  act(() => choose(source, number));
}

/**
 * @param {Archive} source
 * @param {GameSummary} game
 * @param {number} number
 * @param {ReturnType<typeof signsOf> | false} signOf for a book of puzzles
 */
function gameRow(source, game, number, signOf) {
  const { origin } = app.study;
  const click = () => pick(source, number);
  // The puzzles of a book often all have its title.
  const isShared = signOf && occasion(game) === occasion(source.games.at(number - 1) ?? {});
  const facts = [game.task && taskName(game.task), !isShared && occasion(game)];
  const about = facts.filter(Boolean).join(" · ");
  const isOpen = origin?.file === source.file && origin.number === number;
  const problem = game.error && worded({ ...game, error: game.error }, "damaged").text;
  const row = button(
    { disabled: Boolean(problem), "aria-current": String(isOpen), click },
    html("span", { class: "hint" }, String(number + 1)),
    html(
      "span",
      {},
      html("bdi", {}, players(game) || t(signOf ? "puzzleN" : "game", { n: number + 1 })),
      html("small", { class: problem ? "problem" : "hint" }, problem ?? about),
    ),
    html(
      "span",
      { class: "hint" },
      signOf ? signOf(number) : Boolean(game.moves) && t("moveCount", { n: game.moves ?? 0 }),
      html("small", {}, claimed(game.recorded)),
    ),
  );
  return html("li", {}, row);
}

function drawGames() {
  const source = archive;
  if (!source) return;
  const words = filter.value.toLowerCase().split(/\s+/);
  const found = [...source.games.entries()].filter(([index, game]) => {
    const task = game.task && taskName(game.task);
    const text = [index + 1, game.black, game.white, occasion(game), task].join(" ").toLowerCase();
    return words.every((wanted) => text.includes(wanted));
  });
  const signOf = isKeyOfBook(source.file) && signsOf(source);
  const rows = found
    .slice(0, listed)
    .map(([number, game]) => gameRow(source, game, number, signOf));
  const next = signOf ? nextIn(source) : 0;
  const goOn = { class: "primary", click: () => pick(source, next) };
  fill(byId("games-next"), signOf && button(goOn, t("goOnWith", { n: next + 1 })));
  fill(byId("games-title"), t(signOf ? "pickPuzzle" : "pickGame"));
  filter.placeholder = t(signOf ? "filterPuzzles" : "filterGames");
  filter.setAttribute("aria-label", filter.placeholder);
  const click = () => {
    listed *= 2;
    drawGames();
  };
  const more = found.length > listed && button({ class: "link", click }, t("showMore"));
  fill(byId("games-list"), ...rows, more && html("li", { class: "more" }, more));
  fill(
    byId("games-count"),
    t(signOf ? "puzzlesShown" : "gamesShown", { shown: rows.length, total: source.games.length }),
  );
}

/** Who played, where, which opening, and the way back to the archive. */
export function drawAbout() {
  const { info, origin } = app.study;
  const { opening, opening_in_chinese } = app.judged ?? {};
  const player = (/** @type {Color} */ color) =>
    playerOf(info, color) &&
    html("span", { class: "player" }, stoneIcon(color), html("bdi", {}, playerOf(info, color)));
  const result = claimed(info.recorded);
  const name = locale() === "en" ? opening?.name : opening_in_chinese;
  const click = () => act(async () => origin && showPicker(await archiveOf(origin)));
  fill(
    byId("about"),
    app.study.name && html("bdi", { class: "name" }, app.study.name),
    player("black"),
    player("white"),
    occasion(info) && html("bdi", { class: "hint" }, occasion(info)),
    opening &&
      html("span", { class: "hint" }, t("opening", { code: opening.code, name: name ?? "" })),
    result && html("span", { class: "hint" }, t("recorded", { result })),
    origin &&
      origin.total > 1 &&
      button(
        { class: "link", "data-key": "games", click },
        t(isKeyOfBook(origin.file) ? "puzzleOf" : "gameOf", {
          n: origin.number + 1,
          total: origin.total,
        }),
      ),
  );
}

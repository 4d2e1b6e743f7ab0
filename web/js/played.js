// What was played from the position shown, in the archive that is open.

/** @import { PlayedMoves } from "./keys.js" */
/** @import { Origin } from "./types.js" */
import { positionKey } from "./answers.js";
import { ask, isGone } from "./api.js";
import { app } from "./app.js";
import { fileOf } from "./store.js";

const KEPT_POSITIONS = 2000;

/**
 * @typedef {object} OpenArchive
 * @property {Origin} origin
 * @property {number} [id] under which goren holds it
 * @property {Map<string, PlayedMoves | null>} counts by position; null where goren could not count
 */

/** @type {OpenArchive | null} it stays open for other studies, until another archive is */
let open = null;
let isAsking = false;

function openArchive() {
  const { origin, info } = app.study;
  const isArchive = origin?.file && origin.total > 1 && !info.task;
  if (isArchive && origin.file !== open?.origin.file) open = { origin, counts: new Map() };
  return open;
}

/**
 * Hands goren the file first, if it does not hold it.
 * @param {OpenArchive} archive
 * @param {object} game
 */
async function count(archive, game) {
  const request = () => ask("played", { ...game, archive: archive.id }, "archive");
  try {
    if (archive.id !== undefined) return await request();
  } catch (error) {
    if (!isGone(error)) throw error;
  }
  const { origin } = archive;
  archive.id = (await ask(`archive?${origin.query}`, await fileOf(origin), "archive")).archive;
  return request();
}

/**
 * There is nothing until goren has counted.
 * @param {() => void} draw is called once it has
 */
export function playedHere(draw) {
  const archive = openArchive();
  if (!archive || !app.judged) return null;
  const { counts } = archive;
  const key = positionKey(app.study, app.node);
  if (!counts.has(key) && !isAsking) {
    if (counts.size > KEPT_POSITIONS) counts.clear();
    isAsking = true;
    count(archive, app.study.game(app.node))
      .catch(() => null)
      .then((played) => {
        counts.set(key, played);
        isAsking = false;
        draw();
      });
  }
  const played = counts.get(key);
  return played === undefined ? null : { name: archive.origin.name, played };
}

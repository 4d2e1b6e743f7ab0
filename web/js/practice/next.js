// Going on to another puzzle.

/** @import { Archive } from "../archive.js" */
import { ask } from "../api.js";
import { app } from "../app.js";
import { archiveOf, openGameOf } from "../archive.js";
import { t } from "../i18n.js";
import { addFile } from "../store.js";
import { keyOfBook, nextIn } from "./books.js";
import { SAMPLES } from "./samples.js";

/** Opens the built-in book in the Practise tab, at the next puzzle. It is an action, for `act`. */
export async function practiseSamples() {
  const bytes = new Blob([SAMPLES.map((puzzle) => JSON.stringify(puzzle)).join("\n")]);
  const file = addFile(bytes, await keyOfBook(bytes, new URLSearchParams()));
  const { games } = await ask("games", bytes);
  /** @type {Archive} */
  const book = { file, name: t("samples"), query: "", games };
  await openGameOf(book, nextIn(book));
}

/** Opens the next puzzle of the file on the board, or of the built-in book if that has no other. */
export async function nextPuzzle() {
  const { origin } = app.study;
  if (!origin || origin.total === 1) return practiseSamples();
  const book = await archiveOf(origin);
  await openGameOf(book, nextIn(book, origin.number), true);
}

// The studies that the browser keeps. docs/page.md gives the format, which every later page must read.

/** @import { Position } from "./keys.js" */
/** @import { Origin, Place, Stored, Summary } from "./types.js" */

import { addAnswers, addReviews } from "./answers.js";
import { PageError } from "./errors.js";
import { t } from "./i18n.js";
import { newId, Study, startKey } from "./study.js";

const VERSION = 2;
const TABLES = ["studies", "recent", "files"];
/** Where the released page kept a tab's studies. */
const SESSION = "goren.studies.1";

/** @type {Promise<IDBDatabase> | null} */
let database = null;
/** @type {Map<string, Study>} those of this tab, which undo and searches may still hold */
const opened = new Map();
/** @type {Map<string, Blob>} files that are not saved yet */
const newFiles = new Map();

/**
 * @template T
 * @param {IDBRequest<T>} request
 * @returns {Promise<T>}
 */
const result = (request) =>
  new Promise((resolve, reject) => {
    request.addEventListener("success", () => resolve(request.result));
    request.addEventListener("error", () => reject(request.error));
  });

async function connect() {
  const request = indexedDB.open("goren", VERSION);
  request.addEventListener("upgradeneeded", ({ oldVersion }) => {
    // Version 2 only adds keys, so no row is rewritten, and a store that is full still opens.
    if (oldVersion === 0) for (const name of TABLES) request.result.createObjectStore(name);
  });
  const connection = await result(request);
  for (const event of ["versionchange", "close"]) {
    connection.addEventListener(event, () => {
      connection.close();
      database = null;
    });
  }
  return connection;
}

/**
 * All of `work` is written, or none of it.
 * @template T
 * @param {IDBTransactionMode} mode
 * @param {(table: (name: string) => IDBObjectStore) => Promise<T>} work
 */
async function transact(mode, work) {
  database ??= connect();
  const transaction = (await database).transaction(TABLES, mode);
  const ended = new Promise((resolve, reject) => {
    transaction.addEventListener("complete", resolve);
    transaction.addEventListener("abort", () => reject(transaction.error));
  });
  const [value] = await Promise.all([work((name) => transaction.objectStore(name)), ended]);
  return value;
}

/**
 * A store that cannot be read is told of at the first save.
 * @param {(table: (name: string) => IDBObjectStore) => IDBRequest} request
 */
const read = (request) => transact("readonly", (table) => result(request(table))).catch(() => {});

/** @param {Study} study */
export const hold = (study) => opened.set(study.id, study);

/** The studies whose last change is only in this tab. */
export const unsavedStudies = () => [...opened.values()].filter((study) => study.unsaved);

/**
 * Why a write has failed.
 * @param {unknown} error
 * @returns {import("./i18n.js").TextKey}
 */
export function troubleOf(error) {
  const name = error instanceof DOMException ? error.name : "";
  if (name === "QuotaExceededError") return "storeFull";
  return name === "VersionError" ? "storeNewer" : "noStore";
}

/**
 * Gives the key under which `bytes` will be saved with the first study that comes from them.
 * @param {Blob} bytes
 */
export function addFile(bytes, key = newId()) {
  newFiles.set(key, bytes);
  return key;
}

/** @param {Origin} origin */
export async function fileOf({ file = "", name }) {
  const bytes = newFiles.get(file) ?? (await read((table) => table("files").get(file)));
  if (!bytes) throw new PageError(t("fileGone", { name }));
  return new Blob([bytes]);
}

/** @param {Summary} summary */
export const createdAt = ({ created, saved }) => created ?? saved;

/** Random, since a count would come round again after a study is emptied and filled. */
const newRevision = () => 1 + Math.floor(Math.random() * Number.MAX_SAFE_INTEGER);

/**
 * @param {Study} study
 * @param {Place} place
 * @returns {Stored}
 */
function recordOf(study, place) {
  const { origin, known, revision, version } = study;
  return { tree: study.tree(), origin, known, place, revision, version };
}

/**
 * @param {string} id
 * @param {Stored} stored
 */
const studyOf = (id, { tree, origin, known, revision, version = "" }) =>
  Object.assign(new Study(tree, origin, id), { known, revision, version });

/**
 * @param {Study} study
 * @returns {Summary}
 */
function summaryOf({ id, revision, name, start, info, origin, root }) {
  const now = Date.now();
  const moves = root.end().moves();
  return { id, revision, name, start, info, origin, moves, created: now, saved: now };
}

/**
 * Saves a change. What another tab has changed or removed is left alone, and this becomes a copy.
 * An empty board is not kept.
 * @param {Study} study
 * @param {Place} place
 * @returns {Promise<boolean>} whether it is now a copy
 */
export async function save(study, place) {
  const file = study.origin?.file ?? "";
  const bytes = await newFiles.get(file)?.arrayBuffer();
  const identity = await transact("readwrite", async (table) => {
    /** @type {Summary | undefined} */
    const row = await result(table("recent").get(study.id));
    const own = row?.revision === study.revision && !row.removed ? row : undefined;
    const id = row && !own ? newId() : study.id;
    if (row) study.name = row.name;
    if (study.isBlank) {
      for (const name of ["studies", "recent"]) table(name).delete(id);
      return { id, revision: 0 };
    }
    if (own) addAnswers(study, studyOf(id, await result(table("studies").get(id))));
    const revision = newRevision();
    const created = own ? createdAt(own) : Date.now();
    table("recent").put({ ...summaryOf(study), id, revision, created }, id);
    table("studies").put({ ...recordOf(study, place), revision }, id);
    if (bytes) table("files").put(bytes, file);
    return { id, revision };
  });
  const isCopy = identity.id !== study.id && !study.isBlank;
  newFiles.delete(file);
  opened.delete(study.id);
  hold(Object.assign(study, identity));
  return isCopy;
}

/**
 * Adds a study's answers to what is saved of it. That is no change: it never makes a copy, and
 * leaves the list as it is.
 * @param {Study} study
 */
export const saveAnswers = (study) =>
  transact("readwrite", async (table) => {
    /** @type {Stored | undefined} */
    const stored = await result(table("studies").get(study.id));
    if (!stored) return;
    const saved = studyOf(study.id, stored);
    // Of a library, this tab may have read the reviewed line since the last change.
    const [newest, other] = saved.revision === study.revision ? [study, saved] : [saved, study];
    addAnswers(newest, other);
    table("studies").put(recordOf(newest, stored.place), study.id);
  });

/**
 * The newest state of a study, unless it has been removed.
 * @param {string} id
 * @returns {Promise<{ study: Study, place?: Place } | undefined>}
 */
export async function find(id) {
  /** @type {[Summary?, Stored?]} */
  const [row, stored] = await Promise.all([
    read((table) => table("recent").get(id)),
    read((table) => table("studies").get(id)),
  ]);
  const own = opened.get(id);
  if (own?.unsaved || !row || !stored) return own && { study: own };
  if (row.removed) return undefined;
  const saved = studyOf(id, stored);
  // This tab's own has the history of its edits.
  const study = own?.revision === saved.revision ? own : saved;
  if (study === own) addAnswers(own, saved);
  study.name = row.name;
  hold(study);
  return { study, place: stored.place };
}

/** @returns {Promise<Summary[]>} every study, saved, unsaved or removed; the last changed first */
async function summaries() {
  /** @type {Summary[]} */
  const rows = (await read((table) => table("recent").getAll())) ?? [];
  const all = [...rows, ...unsavedStudies().map(summaryOf)];
  const latest = new Map(all.map((summary) => [summary.id, summary]));
  return [...latest.values()].sort((one, other) => other.saved - one.saved);
}

/** The studies that are not removed; the last changed first. */
export const recent = async () => (await summaries()).filter((summary) => !summary.removed);

/**
 * Whether both are untouched puzzles of one book.
 * @param {Summary} one
 * @param {Summary} other
 */
const shareEntry = (one, other) =>
  Boolean(one.isUntouched && other.isUntouched) && one.origin?.file === other.origin?.file;

/**
 * The studies to list. A book's untouched puzzles are all kept, for Back and for a reload, but the
 * one last opened stands for the rest.
 */
export async function entries() {
  const all = await summaries();
  return all.filter((row) => !row.isUntouched || row === all.find((it) => shareEntry(it, row)));
}

/**
 * The saved studies that begin at `start`; the last changed first.
 * @param {Position} start
 */
async function* withStart(start) {
  for (const summary of await recent()) {
    if (startKey(summary.start) !== startKey(start)) continue;
    /** @type {Stored | undefined} */
    const stored = await read((table) => table("studies").get(summary.id));
    if (stored) yield { summary, study: studyOf(summary.id, stored) };
  }
}

/**
 * The last changed study that has a line.
 * @param {Position} start
 * @param {string[]} moves
 */
export async function withLine(start, moves) {
  for await (const { summary, study } of withStart(start)) {
    if (study.nodeAt(moves)) return summary;
  }
  return undefined;
}

/**
 * Gives a study the reviews that saved ones have of its lines.
 * @param {Study} study
 */
export async function recallReviews(study) {
  for await (const saved of withStart(study.start)) addReviews(study, saved.study);
}

/**
 * @param {string} id
 * @param {Partial<Summary>} change
 */
const changeRow = (id, change) =>
  transact("readwrite", async (table) => {
    const row = await result(table("recent").get(id));
    if (row) table("recent").put({ ...row, ...change }, id);
  });

/**
 * @param {string} id
 * @param {string | undefined} name
 */
export async function rename(id, name) {
  await changeRow(id, { name, isUntouched: undefined });
  const own = opened.get(id);
  if (own) own.name = name;
}

/**
 * Makes an untouched puzzle its book's entry, until a change is saved. A failure only lengthens the list.
 * @param {string} id
 */
export const noteUntouched = (id) =>
  changeRow(id, { isUntouched: true, saved: Date.now() }).catch(() => {});

/** @param {string} id */
export const remove = (id) => changeRow(id, { removed: Date.now() });

/** @param {string} id */
export const restore = (id) => changeRow(id, { removed: undefined });

/**
 * Deletes a study for good, with those that it stands for, and its file unless another needs that.
 * @param {Summary} summary
 */
export async function erase(summary) {
  const { id, origin } = summary;
  const own = opened.get(id);
  // So that a search that ends later does not save it as a new one.
  if (own) Object.assign(own, { unsaved: undefined, revision: newRevision() });
  opened.delete(id);
  const file = origin?.file ?? "";
  const bytes = await transact("readwrite", async (table) => {
    /** @type {Summary[]} */
    const rows = await result(table("recent").getAll());
    const gone = rows.filter((row) => row.id === id || shareEntry(row, summary));
    for (const row of gone) for (const name of ["studies", "recent"]) table(name).delete(row.id);
    const left = rows.filter((row) => !gone.includes(row));
    if (left.some((other) => other.origin?.file === file)) return undefined;
    const bytes = await result(table("files").get(file));
    table("files").delete(file);
    return bytes;
  });
  // This tab may yet open another game of that file, and so save it again.
  if (bytes) newFiles.set(file, new Blob([bytes]));
}

export async function adoptSession() {
  for (const [id, tree] of JSON.parse(sessionStorage.getItem(SESSION) ?? "[]")) {
    if (tree.nodes.length > 1) await save(new Study(tree, undefined, id), { turns: [], at: 0 });
  }
  sessionStorage.removeItem(SESSION);
}

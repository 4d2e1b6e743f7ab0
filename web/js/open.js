// Opening what the user pastes, drops or chooses.

/** @import { Archive } from "./archive.js" */
/** @import { Opened } from "./keys.js" */
/** @import { Message, Origin } from "./types.js" */
import { viewOf } from "./address.js";
import { positionKey } from "./answers.js";
import { ApiError, ask, limits } from "./api.js";
import { act, app, keep, queue, show } from "./app.js";
import { onChoice, showPicker } from "./archive.js";
import { byId, fill, html, onClick, typed } from "./dom.js";
import { explain, PageError, worded } from "./errors.js";
import { t, word } from "./i18n.js";
import { isTyping } from "./input.js";
import { held, openRoute } from "./library.js";
import { SIZES } from "./link.js";
import { isBook, isKeyOfBook, keyOfBook } from "./practice/books.js";
import { drawRecent } from "./recent.js";
import { addFile, fileOf, noteUntouched, recallReviews, recent } from "./store.js";
import { Study } from "./study.js";
import { leaveModes } from "./tabs.js";
import { busy, messageView, say } from "./toast.js";

const USUAL_SIZE = 15;

const dialog = typed("open-dialog", HTMLDialogElement);
const chooser = typed("file", HTMLInputElement);
const pasted = typed("pasted", HTMLTextAreaElement);
const options = typed("reading", HTMLFormElement);

/** @type {File | string} what could not be opened, to be tried again with other options */
let lastInput = "";

/**
 * The controls that the server's hints stand for. Each has its hint for a name.
 * @param {string[]} hints
 */
const controlsFor = (hints) =>
  hints
    .map((name) => options.elements.namedItem(name))
    .filter((it) => it instanceof HTMLSelectElement);

/**
 * `message`, followed by the names of the controls that would settle it.
 * @param {Message} message
 * @param {string[]} hints
 * @param {"tryOption" | "reopenWithOption"} advice
 */
function withAdvice(message, hints, advice) {
  const names = controlsFor(hints).map((control) => `“${control.labels[0]?.textContent}”`);
  const more = names.length > 0 ? `\n${t(advice, { options: names.join(t("or")) })}` : "";
  return { ...message, text: message.text + more };
}

/**
 * A library is read from its root. A game is most often opened for how it ended.
 * @param {Study} study
 */
function firstNode({ info, root, origin }) {
  const isGame = Boolean(info.black || info.white);
  const forks =
    !isGame &&
    root
      .end()
      .path()
      .some((node) => node.children.length > 1);
  return forks || origin?.isLibrary ? root : root.end();
}

/**
 * A collection of set-up positions with moves is one of puzzles. A single one may be the user's own.
 * @param {Study} study
 */
function isProblem({ start, info, root, origin }) {
  const isSetUp = start.black.length + start.white.length > 0;
  const isGame = Boolean(info.black || info.white || info.task);
  return isSetUp && !isGame && root.next !== undefined && (origin?.total ?? 0) > 1;
}

/**
 * @param {Archive} source
 * @param {number} number
 * @returns {Promise<{ study: Study, notes: Message[] }>}
 */
async function readGame({ file, name, query, games }, number) {
  const { index = 0, part = 0 } = games[number] ?? {};
  /** @type {Origin} */
  const origin = { file, name, query, index, part, number, total: games.length };
  /** @type {Opened} */
  const record = await ask(openRoute(origin), await fileOf(origin));
  origin.codePage = record.code_page;
  origin.isLibrary = record.library !== undefined;
  // All of a small file's only game is in its tree.
  if (!origin.isLibrary && games.length === 1) origin.file = undefined;
  const study = new Study(record, origin);
  if (isProblem(study)) origin.isProblem = true;
  if (record.library !== undefined) held.set(study, record.library);
  if (study.wasReviewed) await recallReviews(study);
  const notes = record.warnings.map((error, n) => {
    const hints = record.hints[n] ?? [];
    return withAdvice(worded({ error, hints }, "passedOver"), hints, "reopenWithOption");
  });
  if (record.rule_assumed) notes.push({ text: t("ruleAssumed", { rule: word(study.start.rule) }) });
  return { study, notes };
}

/**
 * What a study asks, and of which position.
 * @param {Study} study
 */
const puzzleKey = (study) =>
  study.puzzle && `${study.info.task} ${positionKey(study, study.puzzle)}`;

/**
 * The saved study of a game. One whose puzzle has been changed into another no longer stands for it.
 * @param {Archive} source
 * @param {number} number
 */
async function savedGame(source, number) {
  for (const { id, origin, isUntouched } of await recent()) {
    if (origin?.file !== source.file || origin.number !== number) continue;
    const view = await viewOf(id);
    const saved = view && { ...view, isUntouched };
    if (!saved?.study.puzzle) return saved;
    const original = await readGame(source, number);
    if (puzzleKey(saved.study) === puzzleKey(original.study)) return saved;
  }
  return undefined;
}

/**
 * A game that has been opened before comes back as it was left.
 * @param {Archive} source
 * @param {number} number
 * @param {boolean} isPractised whether it is wanted in the Practise tab, even if it has no task
 */
async function openGame(source, number, isPractised = false) {
  const saved = await savedGame(source, number);
  const { study, notes } = saved ? { ...saved, notes: [] } : await readGame(source, number);
  const node = firstNode(study);
  const first = { study, node, tip: node.end() };
  // The Practise tab stays open from one puzzle to the next, and so keeps the focus.
  const staysInPractice =
    app.panel.hidesStudy && study !== app.study && (study.puzzle || isPractised);
  if (!staysInPractice) await leaveModes();
  if (!saved) await keep(first);
  const isExercise = study.puzzle || isPractised || isKeyOfBook(source.file);
  const isUntouched = saved ? saved.isUntouched : isExercise && source.games.length > 1;
  if (isUntouched) await noteUntouched(study.id);
  await show(saved && !isPractised ? saved : first);
  if (study.puzzle || isPractised) await app.enterPuzzle();
  return notes;
}

/**
 * @param {string} name
 * @param {() => Promise<Message[]>} read gives what the user should know
 */
async function reading(name, read) {
  fill(byId("open-error"));
  try {
    return await busy(t("reading", { name }), read);
  } catch (error) {
    const cause = explain(error);
    const message = { ...cause, text: t("cannotOpen", { name, cause: cause.text }) };
    const hints = (error instanceof ApiError && error.refusal.hints) || [];
    const [likeliest] = controlsFor(hints);
    fill(byId("open-error"), ...messageView(withAdvice(message, hints, "tryOption")));
    if (likeliest) typed("reading-options", HTMLDetailsElement).open = true;
    if (!dialog.open) await showDialog();
    likeliest?.focus();
    return null;
  }
}

/** @param {Message[] | null} notes */
function tell(notes) {
  if (!notes?.length) return;
  const texts = new Set(notes.map((note) => note.text));
  say({
    text: [...texts].join("\n"),
    detail: notes.flatMap((note) => note.detail ?? []).join("\n"),
  });
}

onChoice(async (source, number, isPractised) =>
  tell(await reading(source.name, () => openGame(source, number, isPractised))),
);

/**
 * A copy, since the file may change on its disk.
 * @param {File} file
 */
async function bytesOf(file) {
  // Checked here too, since a browser may not read a refusal that comes while it still sends.
  if (file.size > limits.max_file_bytes) {
    throw new PageError(t("tooLarge", { n: limits.max_file_bytes >> 20 }));
  }
  try {
    return new Blob([await file.arrayBuffer()]);
  } catch {
    throw new PageError(t("unreadable"));
  }
}

/**
 * @param {File | string} input
 * @param {URLSearchParams} settings
 * @param {boolean} mayAsk whether the user picks among a file's games
 */
function openOne(input, settings, mayAsk) {
  const isText = typeof input === "string";
  const query = new URLSearchParams(settings);
  query.set(isText ? "encoding" : "name", isText ? "utf-8" : input.name);
  // RenLib is a program for renju, and its files cannot name a rule.
  if (!isText && /\.lib(\.gz)?$/i.test(input.name)) query.set("default_rule", "renju");
  lastInput = input;
  pasted.value = isText ? input : "";
  return reading(isText ? t("pastedText") : input.name, async () => {
    const bytes = isText ? new Blob([input]) : await bytesOf(input);
    /** @type {Pick<Archive, "games">} */
    const { games } = await ask(`games?${query}`, bytes);
    const name = isText ? "" : input.name;
    const file = addFile(bytes, isBook(games) ? await keyOfBook(bytes, query) : undefined);
    const source = { file, name, query: String(query), games };
    const first = games.findIndex((game) => !game.error);
    const notes = games.length > 1 && mayAsk ? null : await openGame(source, first);
    dialog.close();
    lastInput = pasted.value = "";
    if (!notes) showPicker(source);
    return notes ?? [];
  });
}

/** @param {(File | string)[]} inputs */
function open(inputs) {
  const [first] = inputs;
  const link = typeof first === "string" && first.trim().match(/^https?:\S*(#v=\d\S*)$/)?.[1];
  if (link) {
    dialog.close();
    location.hash = link;
    return;
  }
  const settings = new URLSearchParams({ default_rule: app.study.start.rule });
  // A larger board that has just been chosen is meant for what comes. That of the last game is not.
  const { isBlank, start } = app.study;
  if (isBlank && start.size > USUAL_SIZE) settings.set("default_size", String(start.size));
  for (const [key, value] of new FormData(options)) if (value) settings.set(key, String(value));
  act(async () => {
    const notes = inputs.length > 1 ? [{ text: t("openedSeveral", { n: inputs.length }) }] : [];
    const failures = [];
    for (const input of inputs) {
      const told = await openOne(input, settings, inputs.length === 1);
      if (told) notes.push(...told);
      else failures.push(...byId("open-error").childNodes);
    }
    if (failures.length === 0) return tell(notes);
    fill(byId("open-error"), ...failures);
    if (!dialog.open) await showDialog();
  });
}

/** @param {DataTransfer | null} data */
function receive(data) {
  const [files, text] = [[...(data?.files ?? [])], data?.getData("text/plain")];
  if (files.length > 0) open(files);
  else if (text) open([text]);
}

async function showDialog() {
  dialog.showModal();
  await drawRecent();
}

// Options hold for one opening, whether or not it comes about.
dialog.addEventListener("close", () => dialog.open || options.reset());
onClick("open", () => {
  fill(byId("open-error"));
  dialog.showModal();
  queue(drawRecent);
});
onClick("choose", () => chooser.click());
onClick("read", () => {
  const input = pasted.value || (lastInput instanceof File && lastInput);
  return input ? open([input]) : chooser.click();
});
byId("read-size").append(
  ...SIZES.map((side) => html("option", { value: side }, `${side}×${side}`)),
);
chooser.addEventListener("change", () => {
  if (chooser.files?.[0]) open([...chooser.files]);
  // So that choosing the same file again is a change.
  chooser.value = "";
});
document.addEventListener("paste", (event) => {
  const isFile = Boolean(event.clipboardData?.files[0]);
  if (isFile || !isTyping(event)) receive(event.clipboardData);
});
document.addEventListener("dragover", (event) => {
  event.preventDefault();
  byId("drop-veil").hidden = false;
});
document.addEventListener("dragleave", (event) => {
  if (!event.relatedTarget) byId("drop-veil").hidden = true;
});
document.addEventListener("drop", (event) => {
  event.preventDefault();
  byId("drop-veil").hidden = true;
  receive(event.dataTransfer);
});

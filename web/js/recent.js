// The list of studies in the Open dialog, where they are named, removed and restored.

/** @import { Summary } from "./types.js" */
import { viewOf } from "./address.js";
import { act, app, keepUnsaved, show } from "./app.js";
import { occasion, players } from "./archive.js";
import { button, byId, fill, html, typed } from "./dom.js";
import { locale, t, word } from "./i18n.js";
import { isKeyOfBook } from "./practice/books.js";
import {
  createdAt,
  entries,
  erase,
  remove,
  rename,
  restore,
  troubleOf,
  unsavedStudies,
} from "./store.js";
import { emptyStart, Study } from "./study.js";
import { leaveModes } from "./tabs.js";

const PAGE = 5;
const SHOWN_MOVES = 8;
const LONGEST_NAME = 100;

let listed = PAGE;

/** @param {Summary} summary */
function nameOf({ name, info, origin, moves, start }) {
  if (origin && isKeyOfBook(origin.file) && !name) {
    return [occasion(info) || origin.name, t("puzzleN", { n: origin.number + 1 })]
      .filter(Boolean)
      .join(" · ");
  }
  const game = origin && origin.total > 1 ? ` · ${t("game", { n: origin.number + 1 })}` : "";
  const file = origin?.name && origin.name + game;
  const line = moves.slice(0, SHOWN_MOVES).map(word).join(" ");
  const bare = t("setUpPosition", { n: start.black.length + start.white.length });
  return name || players(info) || occasion(info) || file || line || bare;
}

/**
 * By id. Studies of one name are numbered in the order in which they were made.
 * @param {Summary[]} all
 */
function distinctNames(all) {
  /** @type {Map<string, string>} */
  const names = new Map();
  /** @type {Map<string, number>} */
  const counts = new Map();
  for (const summary of [...all].sort((one, other) => createdAt(one) - createdAt(other))) {
    const name = nameOf(summary);
    const count = (counts.get(name) ?? 0) + 1;
    counts.set(name, count);
    names.set(summary.id, count > 1 ? `${name} (${count})` : name);
  }
  return names;
}

/** @param {Summary} summary */
const isUnsaved = ({ id }) => unsavedStudies().some((study) => study.id === id);

/** @param {Summary} summary */
async function open({ id }) {
  typed("open-dialog", HTMLDialogElement).close();
  await leaveModes();
  const saved = await viewOf(id);
  if (saved) await show(saved);
}

/**
 * Changes the list. A failure is told in the dialog, which covers the page's other messages.
 * @param {() => Promise<unknown>} work
 */
const change = (work) =>
  act(async () => {
    fill(byId("open-error"));
    await work().catch((error) => fill(byId("open-error"), t(troubleOf(error))));
    app.render();
    await drawRecent(listed);
  });

/**
 * Takes a study off the board, if it is there.
 * @param {Summary} summary
 */
async function close({ id }) {
  if (app.offer?.saved.id === id) app.offer = null;
  if (app.study.id !== id) return;
  await leaveModes();
  const study = new Study({ start: emptyStart(app.study.start) });
  await show({ study, node: study.root }, true);
}

/**
 * @param {Summary} summary
 * @param {string} name
 */
async function deleteForGood(summary, name) {
  if (!confirm(t("reallyErase", { name }))) return;
  await close(summary);
  await erase(summary);
  await keepUnsaved();
}

/**
 * @param {Summary} summary
 * @param {string} name
 */
async function discard(summary, name) {
  if (isUnsaved(summary)) return deleteForGood(summary, name);
  try {
    await remove(summary.id);
  } catch (error) {
    // A full store cannot even note a removal, but it can delete.
    if (troubleOf(error) === "storeFull") return deleteForGood(summary, name);
    throw error;
  }
  await close(summary);
  typed("removed", HTMLDetailsElement).open = true;
}

/**
 * Turns a row into a field for its name. Left empty, the study is named by its content again.
 * @param {Element} row
 * @param {Summary} summary
 */
function askName(row, summary) {
  const field = html("input", {
    value: nameOf(summary),
    maxlength: LONGEST_NAME,
    "aria-label": t("studyName"),
    "data-key": `rename ${summary.id}`,
  });
  field.addEventListener("change", () => {
    change(() => rename(summary.id, field.value.trim() || undefined));
  });
  fill(row, field);
  field.focus();
  field.select();
}

/** @param {Summary} summary */
function factsOf(summary) {
  const { start, moves, saved } = summary;
  const when = isUnsaved(summary)
    ? t("onlyInThisTab")
    : new Date(saved).toLocaleString(locale(), { dateStyle: "medium", timeStyle: "short" });
  const facts = [word(start.rule), t("moveCount", { n: moves.length }), when];
  return html("small", { class: "hint" }, facts.join(" · "));
}

/** @param {string} label */
const icon = (label) => ({ class: "icon", "aria-label": label, title: label });

/**
 * @param {Summary} summary
 * @param {string} name
 */
function studyRow(summary, name) {
  const isOpen = String(summary.id === app.study.id);
  const pen = { ...icon(t("rename", { name })), "data-key": `rename ${summary.id}` };
  const bin = { ...icon(t("remove", { name })), "data-key": `remove ${summary.id}` };
  const row = html("li");
  row.append(
    button(
      { class: "study", "aria-current": isOpen, click: () => act(() => open(summary)) },
      html("bdi", {}, name),
      factsOf(summary),
    ),
    button({ ...pen, click: () => askName(row, summary) }, "✎"),
    button({ ...bin, click: () => change(() => discard(summary, name)) }, "×"),
  );
  return row;
}

/**
 * @param {Summary} summary
 * @param {string} name
 */
function removedRow(summary, name) {
  const back = { class: "link", "aria-label": t("restoreNamed", { name }) };
  const bin = icon(t("eraseNamed", { name }));
  return html(
    "li",
    {},
    html("span", { class: "study" }, html("bdi", {}, name), factsOf(summary)),
    button({ ...back, click: () => change(() => restore(summary.id)) }, t("restore")),
    button({ ...bin, click: () => change(() => deleteForGood(summary, name)) }, "×"),
  );
}

export async function drawRecent(count = PAGE) {
  listed = count;
  const all = await entries();
  const names = distinctNames(all);
  const more = { class: "link", click: () => drawRecent(10 * listed) };
  /**
   * @param {string} id
   * @param {Summary[]} studies
   * @param {typeof studyRow} row
   */
  const draw = (id, studies, row) => {
    const rows = studies.slice(0, listed).map((it) => row(it, names.get(it.id) ?? ""));
    const last =
      studies.length > listed && html("li", { class: "more" }, button(more, t("showMore")));
    fill(byId(`${id}-list`), ...rows, last);
    byId(id).hidden = studies.length === 0;
  };
  const kept = all.filter((summary) => !summary.removed);
  const removed = all.filter((summary) => summary.removed);
  removed.sort((one, other) => (other.removed ?? 0) - (one.removed ?? 0));
  draw("recent", kept, studyRow);
  draw("removed", removed, removedRow);
}

/** Offers the saved study that has the line of the link on the board. */
export function drawOffer() {
  const saved = app.offer?.link === app.study && app.offer.saved;
  if (!saved) return fill(byId("offer"));
  const look = { class: "link", "data-key": "offer", click: () => act(() => open(saved)) };
  fill(byId("offer"), button(look, t("offerSaved", { name: nameOf(saved) })));
}

// The Export dialog. The files are written by goren, as `goren convert` writes them.

/** @import { Losses } from "./keys.js" */
/** @import { Message } from "./types.js" */
/** @import { Study } from "./study.js" */
import { reviewAlong } from "./answers.js";
import { post } from "./api.js";
import { app, queue } from "./app.js";
import { byId, fill, html, onClick, typed } from "./dom.js";
import { explain } from "./errors.js";
import { locale, t } from "./i18n.js";
import { withLibrary } from "./library.js";
import { LOSSES } from "./text/zh.js";
import { messageView } from "./toast.js";

/** @param {Message | string} [message] */
const note = (message) =>
  fill(byId("export-note"), ...(typeof message === "object" ? messageView(message) : [message]));
/** @param {string} name */
const field = (name) => typed(`export-${name}`, HTMLInputElement);
const fileText = typed("export-text", HTMLTextAreaElement);

/** @type {File | null} the one last written */
let written = null;

/**
 * A WebView may drop a download in silence, so the file can also be shared or copied.
 * @param {File | null} file
 */
function offerOtherWays(file) {
  written = file;
  const canShare = Boolean(file && navigator.canShare?.({ files: [file] }));
  const isText = Boolean(file && !file.name.endsWith(".lib"));
  byId("share-file").hidden = !canShare;
  byId("copy-text").hidden = !isText;
  byId("export-other").hidden = !canShare && !isText;
  fileText.hidden = true;
}

/** The line up to the position shown, with that position's labels. */
function picture() {
  const { study, node } = app;
  const nodes = node.path().map((step) => ({
    ...(step.parent && { move: step.move, parent: step.depth - 1 }),
    ...(step === node && { labels: node.content.labels }),
  }));
  return post("export?to=svg", { start: study.start, info: study.info, nodes });
}

/**
 * Each review with the index of its last node. A move that several share is remarked on once, by
 * the main line's review if there is one.
 * @param {Study} study
 */
function reviewsOf(study) {
  const nodes = study.nodes();
  const sideLines = nodes.flatMap((node) => {
    const review = node.reviews[study.board];
    return review && !node.isOnMainLine() ? [{ review, path: node.path() }] : [];
  });
  const mainLine = reviewAlong(study, study.root.end());
  const covered = new Set();
  return [...(mainLine ? [mainLine] : []), ...sideLines].map(({ review, path }) => {
    const notes = review.notes.map((note) =>
      covered.has(path[note.number]) ? { ...note, mark: undefined, slip: undefined } : note,
    );
    for (const node of path) covered.add(node);
    return [nodes.indexOf(path.at(-1) ?? study.root), { ...review, notes }];
  });
}

/** A .lib keeps the encoding that it came in. A new one in Chinese gets the one that RenLib shows. */
function codePage() {
  const { origin } = app.study;
  const isFromLib = /\.lib(\.gz)?$/i.test(origin?.name ?? "");
  return origin?.codePage ?? (locale() === "en" || isFromLib ? undefined : "GBK");
}

/**
 * @param {"export" | "losses"} route
 * @param {string} format
 */
function wholeStudy(route, format) {
  const { study } = app;
  const { nodes, ...tree } = study.tree();
  const reviews = reviewsOf(study);
  const body = { ...tree, nodes: nodes.map(({ reviews: _, ...node }) => node), reviews };
  const query = new URLSearchParams({ to: format, language: locale().slice(0, 2) });
  const encoding = format === "lib" && codePage();
  if (encoding) query.set("encoding", encoding);
  return withLibrary(study, (library) => post(`${route}?${query}`, { ...body, library }));
}

/** What a .lib does not hold of the study, and how its text is written. */
async function libWarnings() {
  /** @type {Losses} */
  const { losses, is_unreadable } = await (await wholeStudy("losses", "lib")).json();
  const list = losses.map(({ kind, text }) => (locale() !== "en" && LOSSES[kind]) || text);
  const encoding = codePage();
  const warnings = [
    list.length > 0 && t("libLoses", { list: list.join(t("comma")) }),
    encoding && t("libEncoding", { encoding }),
    is_unreadable && t("libUnreadable"),
  ];
  return warnings.filter(Boolean).join(" ");
}

/** After its name, its file, its players or its first moves. */
function fileName() {
  const { name, origin, info, root } = app.study;
  if (name) return name;
  const number = origin && origin.total > 1 ? `-${origin.number + 1}` : "";
  const stem = origin?.name && origin.name.replace(/\.[^.]+(\.gz)?$/i, "") + number;
  const names = [info.black, info.white].filter(Boolean).join("-");
  return stem || info.title || names || root.end().moves().slice(0, 6).join("") || "position";
}

/** @param {"sgf" | "lib" | "svg"} format */
async function download(format) {
  fill(byId("export-note"), t("writing"), html("progress", { "aria-label": t("writing") }));
  try {
    const response = await (format === "svg" ? picture() : wholeStudy("export", format));
    const name = `${fileName()}${format === "svg" ? `-${app.node.depth}` : ""}.${format}`;
    const bytes = await response.blob();
    const href = URL.createObjectURL(bytes);
    html("a", { href, download: name }).click();
    offerOtherWays(new File([bytes], name, { type: bytes.type }));
    window.setTimeout(() => URL.revokeObjectURL(href), 60_000);
    note(format === "lib" ? await libWarnings() : undefined);
  } catch (error) {
    note(explain(error));
  }
}

/** @param {HTMLInputElement | HTMLTextAreaElement} source */
async function copy(source) {
  source.select();
  try {
    await navigator.clipboard.writeText(source.value);
    note(t("copied"));
  } catch {
    note(t("copyYourself"));
  }
}

onClick("export", () => {
  const { black, white, to_move } = app.study.start;
  const isSetUp = black.length + white.length > 0 || to_move !== "black";
  field("moves").value = isSetUp ? "" : app.node.moves().join("");
  field("link").value = location.href;
  byId("copy-moves").toggleAttribute("disabled", field("moves").value === "");
  byId("export-lib").hidden = isSetUp || app.study.start.size !== 15;
  offerOtherWays(null);
  note(isSetUp ? t("noStringForSetup") : undefined);
  typed("export-dialog", HTMLDialogElement).showModal();
});
for (const format of /** @type {const} */ (["sgf", "lib", "svg"])) {
  onClick(`export-${format}`, () => queue(() => download(format)));
}
onClick("copy-moves", () => copy(field("moves")));
onClick("copy-link", () => copy(field("link")));
onClick("copy-text", async () => {
  fileText.value = (await written?.text()) ?? "";
  fileText.hidden = false;
  await copy(fileText);
});
onClick("share-file", () =>
  navigator.share({ files: written ? [written] : [] }).catch((error) => {
    if (error.name !== "AbortError") note(t("notShared"));
  }),
);

// The Export dialog. The files are written by the server, as `goren convert` writes them.

import { post } from "./api.js";
import { app } from "./app.js";
import { byId, fill, html, onClick, typed } from "./dom.js";
import { t } from "./i18n.js";
import { Study } from "./study.js";
import { explain } from "./toast.js";

/** @param {string} [text] */
const note = (text) => fill(byId("export-note"), text);
/** @param {string} name */
const field = (name) => typed(`export-${name}`, HTMLInputElement);

/** The line up to the position shown, without variations. */
function position() {
  const { start, info } = app.study;
  const study = new Study({ start, info });
  study.root.follow(app.node.moves());
  return study.tree();
}

/**
 * @param {"sgf" | "svg"} format
 * @param {import("./types.js").Tree} tree
 */
async function download(format, tree) {
  try {
    const href = URL.createObjectURL(await (await post(`export?to=${format}`, tree)).blob());
    html("a", { href, download: `goren.${format}` }).click();
    window.setTimeout(() => URL.revokeObjectURL(href), 60_000);
  } catch (error) {
    note(explain(error));
  }
}

/** @param {string} name */
async function copy(name) {
  field(name).select();
  try {
    await navigator.clipboard.writeText(field(name).value);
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
  note(isSetUp ? t("noStringForSetup") : undefined);
  typed("export-dialog", HTMLDialogElement).showModal();
});
onClick("export-sgf", () => download("sgf", app.study.tree()));
onClick("export-svg", () => download("svg", position()));
onClick("copy-moves", () => copy("moves"));
onClick("copy-link", () => copy("link"));

// Passing messages.

import { ApiError } from "./api.js";
import { button, byId, fill, html } from "./dom.js";
import { t } from "./i18n.js";

let timer = 0;

export function hush() {
  clearTimeout(timer);
  fill(byId("toast"));
}

/**
 * @param {string} text
 * @param {"note" | "error"} kind a note fades; an error stays until the next action
 */
export function say(text, kind = "note") {
  hush();
  const close = button({ class: "icon", "aria-label": t("close"), click: hush }, "×");
  fill(byId("toast"), html("div", { class: kind }, html("p", {}, text), close));
  if (kind === "note") timer = window.setTimeout(hush, 3000 + 40 * text.length);
}

/** @param {unknown} error */
export function explain(error) {
  if (error instanceof ApiError && error.status === 0) return t("offline");
  if (error instanceof ApiError && error.status === 429) return t("busy");
  return error instanceof Error ? error.message : String(error);
}

/** @param {unknown} error */
export const complain = (error) => say(explain(error), "error");

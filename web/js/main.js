// Starts the page.

/** @import { Rule } from "./keys.js" */
import { learnLimits } from "./api.js";
import { act, app, followAddress } from "./app.js";
import { drawAbout } from "./archive.js";
import { byId, onClick, typed } from "./dom.js";
import { changeBoard, newGame } from "./edits.js";
import "./export.js";
import { switchLanguage, translatePage } from "./i18n.js";
import { moveCursor } from "./input.js";
import { drawMoves } from "./moves.js";
import "./open.js";
import { recall, remember } from "./preferences.js";
import { drawOffer } from "./recent.js";
import { hasGame } from "./sitting.js";
import { adoptSession, unsavedStudies } from "./store.js";
import { leaveModes, openTab } from "./tabs.js";
import { complain, hush } from "./toast.js";
import { drawPosition, drawStatus, switchNumbers } from "./view.js";
import { drawWelcome } from "./welcome.js";

/** Has a screen reader speak the open tab's news, once. */
function announce() {
  const news = document.querySelectorAll("[role=tabpanel]:not([hidden]) :is(.headline, .story)");
  const text = [...news].map((element) => element.textContent).join(" ");
  if (byId("announced").textContent !== text) byId("announced").textContent = text;
}

app.render = () => {
  app.preview = null;
  drawPosition();
  drawStatus();
  drawAbout();
  drawOffer();
  drawWelcome();
  app.panel.render();
  drawMoves();
  moveCursor();
  announce();
};

/**
 * An action that shows another study.
 * @param {() => Promise<void>} action
 */
const leaving = (action) => () =>
  act(async () => {
    await leaveModes();
    await action();
  });

const root = document.documentElement;
root.dataset.theme = recall("theme") ?? "";
onClick("theme", () => {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  root.dataset.theme = (root.dataset.theme || system) === "dark" ? "light" : "dark";
  remember("theme", root.dataset.theme);
});
onClick("language", () => {
  hush();
  switchLanguage();
  translatePage();
  app.render();
});
onClick("help", () => typed("help-dialog", HTMLDialogElement).showModal());
onClick("numbers", switchNumbers);
onClick("new", leaving(newGame));

for (const id of ["rule", "size"]) {
  const select = typed(id, HTMLSelectElement);
  select.addEventListener("change", () => {
    const rule = /** @type {Rule} */ (select.value);
    const change = id === "rule" ? { rule } : { size: Number(select.value) };
    act(async () => {
      if (app.panel.hidesStudy) await leaveModes();
      await changeBoard(change).finally(app.render);
    });
  });
}
for (const dialog of document.querySelectorAll("dialog")) dialog.setAttribute("closedby", "any");

translatePage();
window.addEventListener("popstate", leaving(followAddress));
window.addEventListener("beforeunload", (event) => {
  if (unsavedStudies().length === 0) return;
  event.preventDefault();
  // Chrome before 119 asks only for this.
  event.returnValue = true;
});
// What cannot be taken over stays where it is, for the next try.
act(() => adoptSession().catch(() => {}));
act(() =>
  followAddress().finally(() => {
    byId("loading").hidden = true;
    if (app.study.puzzle) return;
    return openTab(hasGame() && app.node === app.study.root.end() ? "play" : "solve");
  }),
);
learnLimits().then(app.render, complain);

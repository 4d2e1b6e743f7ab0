// Starts the page.

import { keepStudiesAcrossReloads } from "./address.js";
import { learnLimits } from "./api.js";
import { act, app, changeBoard, followAddress, newGame } from "./app.js";
import { onClick, typed } from "./dom.js";
import "./export.js";
import { switchLanguage, translatePage } from "./i18n.js";
import { moveCursor } from "./input.js";
import { drawMoves } from "./moves.js";
import "./open.js";
import { drawAbout } from "./archive.js";
import { recall, remember } from "./preferences.js";
import { dropStaleSearch } from "./search.js";
import { openTab } from "./tabs.js";
import { complain } from "./toast.js";
import { drawPosition, drawStatus, switchNumbers } from "./view.js";

app.render = () => {
  app.preview = null;
  dropStaleSearch();
  drawPosition();
  drawStatus();
  drawAbout();
  app.panel.render();
  drawMoves();
  moveCursor();
};

const root = document.documentElement;
root.dataset.theme = recall("theme") ?? "";
onClick("theme", () => {
  const system = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  root.dataset.theme = (root.dataset.theme || system) === "dark" ? "light" : "dark";
  remember("theme", root.dataset.theme);
});
onClick("language", () => {
  switchLanguage();
  translatePage();
  app.render();
});
onClick("help", () => typed("help-dialog", HTMLDialogElement).showModal());
onClick("numbers", switchNumbers);
onClick("new", () => act(newGame));

for (const id of ["rule", "size"]) {
  const select = typed(id, HTMLSelectElement);
  select.addEventListener("change", () => {
    const change = id === "rule" ? { rule: select.value } : { size: Number(select.value) };
    act(() => changeBoard(change).finally(app.render));
  });
}
for (const dialog of document.querySelectorAll("dialog")) dialog.setAttribute("closedby", "any");

translatePage();
keepStudiesAcrossReloads();
window.addEventListener("popstate", () => act(followAddress));
act(() => openTab("solve"));
act(followAddress);
learnLimits().then(app.render, complain);

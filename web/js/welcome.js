// The first screen: three things to do on an empty board.

import { act, app } from "./app.js";
import { byId, onClick } from "./dom.js";
import { t } from "./i18n.js";
import { solvePanel } from "./panels/solve.js";
import { practiseSamples } from "./practice/next.js";
import { revealAnswer } from "./search.js";
import { openTab } from "./tabs.js";
import { busy } from "./toast.js";

/**
 * @param {string} name of the tile
 * @param {() => Promise<unknown>} open
 */
const lead = (name, open) =>
  onClick(`welcome-${name}`, () =>
    act(async () => {
      await open();
      // The tile is gone, and the keyboard goes on from the tab.
      const tab = document.querySelector("[role=tab][aria-selected=true]");
      if (tab instanceof HTMLElement) tab.focus({ preventScroll: true });
      revealAnswer();
    }),
  );

lead("play", () => openTab("play"));
lead("solve", () => openTab("setup"));
lead("practise", () => busy(t("loadingGoren"), practiseSamples));

export function drawWelcome() {
  byId("welcome").hidden = !app.study.isBlank || app.panel !== solvePanel;
}

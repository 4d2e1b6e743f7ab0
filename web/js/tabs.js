// The four tabs.

import { act, app } from "./app.js";
import { byId, onClick } from "./dom.js";
import { defendPanel } from "./panels/defend.js";
import { reviewPanel } from "./panels/review.js";
import { setupPanel } from "./panels/setup.js";
import { solvePanel } from "./panels/solve.js";

const PANELS = { solve: solvePanel, defend: defendPanel, review: reviewPanel, setup: setupPanel };
const NAMES = /** @type {(keyof typeof PANELS)[]} */ (Object.keys(PANELS));

/** @param {keyof typeof PANELS} chosen */
export async function openTab(chosen) {
  for (const name of NAMES) {
    byId(`tab-${name}`).setAttribute("aria-selected", String(name === chosen));
    byId(`panel-${name}`).hidden = name !== chosen;
  }
  app.panel = PANELS[chosen];
  app.render();
  await app.panel.arrive?.();
  app.render();
}

for (const name of NAMES) onClick(`tab-${name}`, () => act(() => openTab(name)));
onClick("setup-done", () => act(() => openTab("solve")));

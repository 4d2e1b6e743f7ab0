// The tabs.

import { act, app } from "./app.js";
import { byId, onClick } from "./dom.js";
import { defendPanel } from "./panels/defend.js";
import { playPanel } from "./panels/play.js";
import { practisePanel } from "./panels/practise.js";
import { reviewPanel } from "./panels/review.js";
import { setupPanel } from "./panels/setup.js";
import { solvePanel } from "./panels/solve.js";
import { revealAnswer } from "./search.js";

const PANELS = {
  play: playPanel,
  solve: solvePanel,
  defend: defendPanel,
  review: reviewPanel,
  practise: practisePanel,
  setup: setupPanel,
};
const NAMES = /** @type {(keyof typeof PANELS)[]} */ (Object.keys(PANELS));

/** @param {keyof typeof PANELS} chosen */
export async function openTab(chosen) {
  if (app.panel === PANELS[chosen]) return;
  await app.panel.leave?.();
  for (const name of NAMES) {
    byId(`tab-${name}`).setAttribute("aria-selected", String(name === chosen));
    byId(`panel-${name}`).hidden = name !== chosen;
  }
  app.panel = PANELS[chosen];
  app.panel.arrive?.();
  app.render();
}

/** Leaves a tab in which a click would not be a move. It comes before another study is shown. */
export const leaveModes = () => (app.panel.brush || app.panel.leave) && openTab("solve");

app.enterPuzzle = () => openTab("practise");

for (const name of NAMES) {
  onClick(`tab-${name}`, () => act(() => openTab(name).then(revealAnswer)));
}
onClick("setup-done", () => act(() => openTab("solve").then(() => byId("tab-solve").focus())));

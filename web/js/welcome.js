// The first screen: three things to do on an empty board.

import { act, app } from "./app.js";
import { byId, onClick } from "./dom.js";
import { solvePanel } from "./panels/solve.js";
import { practiseSamples } from "./practice/next.js";
import { revealAnswer } from "./search.js";
import { openTab } from "./tabs.js";

/** @param {Parameters<typeof openTab>[0]} tab */
const leadTo = (tab) => () =>
  act(async () => {
    await openTab(tab);
    byId(`tab-${tab}`).focus();
    revealAnswer();
  });

onClick("welcome-play", leadTo("play"));
onClick("welcome-solve", leadTo("setup"));
onClick("welcome-practise", () =>
  act(async () => {
    await practiseSamples();
    byId("tab-practise").focus();
    revealAnswer();
  }),
);

export function drawWelcome() {
  byId("welcome").hidden = !app.study.isBlank || app.panel !== solvePanel;
}

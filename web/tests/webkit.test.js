// A short visit with WebKit, which is Safari's engine, and that of every browser on an iPhone.

import assert from "node:assert/strict";
import { after, before, test } from "node:test";
import { BLUNDER } from "./games.js";
import { hosts } from "./hosts.js";
import { ENTER, eventually, WebKit } from "./webkit.js";

const browser = new WebKit();
before(() => browser.start());
after(() => browser.stop());

/** In the page: where a point is, by the coordinates drawn beside the board. */
function placeOf(point) {
  const labels = [...document.querySelectorAll("#layer-grid text")];
  const box = (text) => labels.find((label) => label.textContent === text).getBoundingClientRect();
  const [column, row] = [box(point.slice(0, 1)), box(point.slice(1))];
  return [column.x + column.width / 2, row.y + row.height / 2];
}

/** In the page. */
function noteTroubles() {
  window.troubles = [];
  addEventListener("error", (event) => window.troubles.push(event.message));
  addEventListener("unhandledrejection", (event) => window.troubles.push(String(event.reason)));
}

const troubles = () => browser.run(() => window.troubles);

const seesStones = (points) =>
  eventually(async () => {
    const shown = await browser.run(() =>
      [...document.querySelectorAll("#board .stone")].map((stone) => stone.dataset.point),
    );
    assert.deepEqual(shown.sort(), points.split(" ").sort());
  });

for (const host of hosts) {
  test(`WebKit plays, solves, stops, reviews, meets goren and keeps its work (${host.name})`, async (context) => {
    await host.start();
    context.after(() => host.stop());

    await browser.goTo(`${host.address}#v=1&rule=caro`);
    await browser.run(noteTroubles);
    await browser.sees("Black to move");
    await browser.click("#solve-time option[value='300']");
    await browser.click("#solve-run");
    await browser.sees("Trying");
    // The board works while goren thinks, and the search goes on.
    await browser.clickAt(...(await browser.run(placeOf, "g8")));
    await seesStones("g8");
    await browser.click("#back");
    await browser.sees("Trying");
    await browser.click("#solve-run");
    await browser.sees("Stopped: not decided");

    await browser.type("#typed-move", `g8a1h8a3i8a5${ENTER}`);
    await seesStones("g8 a1 h8 a3 i8 a5");
    await browser.click("#solve-run");
    await browser.sees("Black wins in");
    assert.deepEqual(await troubles(), []);

    // The address has no answers, so this one comes from the store.
    await browser.reload();
    await browser.run(noteTroubles);
    await browser.sees("Black wins in");
    await seesStones("g8 a1 h8 a3 i8 a5");

    await browser.click("#open");
    await browser.sees("g8 a1 h8");
    await browser.type("#pasted", BLUNDER);
    await browser.click("#read");
    await browser.sees("Ann");
    await browser.click("#tab-review");
    await browser.sees("Where was this game won");
    await browser.click("#review-run");
    await browser.sees("9. i9 ??");

    await browser.click("#tab-play");
    await browser.click("#play-side option[value='white']");
    await browser.click("#play-form .primary");
    await browser.sees("Your turn. You are White.");
    assert.deepEqual(await troubles(), []);
  });
}

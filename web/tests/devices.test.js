// Other browsers, hosts, lines and screens.

import assert from "node:assert/strict";
import { scenario } from "./browser.js";
import { review, SMALL_LIBRARY } from "./games.js";

const PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, only: "server" };

/** Whether the middle of an element is on the screen, with nothing over it. */
const isInView = (locator) =>
  locator.evaluate((element) => {
    const { x, y, width, height } = element.getBoundingClientRect();
    return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
  });

scenario("the page works without what Chrome 100 and iOS 16.4 lack", async (user, page) => {
  await page.addInitScript(() => {
    for (const name of ["toReversed", "toSorted", "toSpliced", "with"])
      delete Array.prototype[name];
    delete Response.json;
  });
  await user.visit("#v=1&moves=g8a1h8a3i8a5");
  await user.click("o1");
  await user.press("Undo");
  await user.press("Solve");
  await user.sees("Black wins in 3 plies");
});

scenario(
  "an older browser is told so",
  async (user, page) => {
    await page.addInitScript(() => delete Object.hasOwn);
    await page.route("**/js/main.js", (route) => route.abort());
    await page.goto(user.host.address);
    await user.sees("This browser is too old");
  },
  { only: "server" },
);

scenario(
  "the theme follows the system until one is chosen",
  async (user, page) => {
    const paper = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
    await user.visit();
    assert.equal(await paper(), "rgb(23, 22, 20)");
    await user.press("Light or dark");
    assert.equal(await paper(), "rgb(237, 235, 231)");
  },
  { colorScheme: "dark", only: "server" },
);

scenario(
  "a host that redirects index.html opens it every time",
  async (user, page) => {
    await user.visit("index.html");
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    await user.visit("index.html");
    await user.sees("Black to move");
  },
  { only: "site" },
);

scenario(
  "a slow line shows that goren is loading, and no blank controls",
  async (user, page) => {
    let letThrough;
    const arrived = new Promise((resolve) => {
      letThrough = resolve;
    });
    await page.route(/goren_bg\.wasm|api\/judge/, (route) => arrived.then(() => route.continue()));
    await page.goto(user.host.address);
    await user.sees("Loading goren");
    assert.equal(await page.getByRole("button").count(), 0);
    letThrough();
    await user.sees("Black to move");
    assert.ok(await page.locator("#loading").isHidden());
  },
  { serviceWorkers: "block" },
);

scenario(
  "an export can be shared or copied, where nothing is downloaded",
  async (user, page) => {
    await page.addInitScript(() => {
      HTMLAnchorElement.prototype.click = () => {};
      navigator.canShare = () => true;
      navigator.share = async ({ files }) => Object.assign(window, { shared: files[0].name });
    });
    await user.visit("#v=1&moves=h8i9");
    await user.press("Export");
    await user.press(/^SGF/);
    await user.press("Share it");
    assert.equal(await page.evaluate(() => window.shared), "h8i9.sgf");
    await user.press("Copy its text");
    await user.sees("Copied.");
    assert.match(await page.evaluate(() => navigator.clipboard.readText()), /;B\[hh\]/);
  },
  { permissions: ["clipboard-read", "clipboard-write"], only: "server" },
);

scenario("moves are pasted onto the larger board that was just chosen", async (user, page) => {
  await user.visit();
  await page.locator("#size").selectOption("20");
  await user.settled();
  await user.paste("k10 l11 q16");
  await page.waitForURL(/size=20&moves=k10l11q16$/);
});

scenario(
  "Esc leaves the comment, and End and / pass a chosen rule",
  async (user, page) => {
    await user.visit("#v=1&moves=h8i9");
    await page.getByLabel("Comment").focus();
    await user.keys("Escape Home");
    await user.seesOnBoard(".stone", "");
    await page.locator("#rule").focus();
    await user.keys("End / j 8 Enter");
    await user.seesOnBoard(".stone", "h8 i9 j8");
    assert.equal(await page.locator("#rule").inputValue(), "freestyle");
  },
  { only: "server" },
);

scenario(
  "a long list of findings leaves the comment box in view",
  async (user, page) => {
    const onATakenPoint = [..."abcdefghijklmno"].map((column) => `(;W[${column}a];B[hh])`);
    await user.visit();
    await user.upload(
      "faults.sgf",
      `(;SZ[15];B[gh];W[oo];B[hh];W[om];B[ih];W[ok];B[jh]${onATakenPoint.join("")})`,
    );
    await user.openTab("Review");
    await user.press("Check library");
    await page.locator(".finding").nth(3).click();
    await user.keys("ArrowLeft");
    await user.sees("Make this the main line");
    assert.ok(await isInView(page.getByLabel("Comment")));
  },
  { viewport: { width: 1280, height: 800 }, only: "server" },
);

scenario(
  "on a phone a finding or a comment is in view with the board",
  async (user, page) => {
    await user.visit();
    await user.upload("library.sgf", SMALL_LIBRARY);
    await user.openTab("Review");
    await user.press("Check library");
    for (const part of [page.locator(".finding").last(), page.getByLabel("Comment")]) {
      await part.click();
      await user.settled();
      assert.ok((await page.locator("#board").boundingBox()).y >= 0);
      assert.ok(await isInView(part));
    }
  },
  PHONE,
);

scenario(
  "on a phone the longest rule's name is whole",
  async (user, page) => {
    await user.visit("#v=1&rule=caro-overline");
    const spare = await page.locator("#rule").evaluate((select) => {
      const pen = document.createElement("canvas").getContext("2d");
      pen.font = getComputedStyle(select).font;
      return select.clientWidth - pen.measureText(select.selectedOptions[0].text).width;
    });
    assert.ok(spare >= 16, `${spare} px are left for the arrow`);
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360);
  },
  PHONE,
);

scenario(
  "a move on the threat's own point is not said to miss it",
  async (user, page) => {
    await page.route("**/api/review", async (route) => {
      const lines = (await (await route.fetch()).text()).trim().split("\n").map(JSON.parse);
      lines.at(-1).answer.notes[8].mark.threat = ["i9"];
      await route.fulfill({ body: lines.map((line) => `${JSON.stringify(line)}\n`).join("") });
    });
    await review(user);
    await user.sees("It takes the point where the threat began, but White wins in another way.");
  },
  { only: "server" },
);

scenario("the first screen leads to a position to solve, and to puzzles", async (user, page) => {
  await user.visit();
  await user.press(/^Solve a position/);
  await user.click("g8 h8 i8");
  await user.press("Done");
  await user.press("Solve");
  await user.sees("Black wins in 3 plies");
  await user.press("New");
  await user.press(/^Practise with puzzles/);
  await page.getByRole("button", { name: "Show solution" }).waitFor();
});

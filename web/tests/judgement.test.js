// Estimates, and what was played. An estimate never looks like a proof.

import assert from "node:assert/strict";
import { scenario } from "./browser.js";

/** Nothing is proved here within hours. */
const EVEN = "#v=1&rule=renju&moves=h8i9g7i7";
const ARCHIVE = [
  "(;GM[4]RU[Renju]PB[Ann]RE[B+R];B[hh];W[hg];B[ig])",
  "(;GM[4]RU[Renju]PB[Bo]RE[W+R];B[hh];W[gh];B[gg])",
  "(;GM[4]RU[Renju]PB[Cy]RE[W+R];B[hh];W[ig])",
  "(;GM[4]RU[Renju]PB[Di];B[hh];W[hi])",
  "(;GM[4]RU[Freestyle]PB[Ed];B[hh];W[aa])",
].join("\n");

/** In one step, since the page may replace the element at any moment. */
const style = (page, selector, name) =>
  page.evaluate(
    ([selector, name]) => getComputedStyle(document.querySelector(selector))[name],
    [selector, name],
  );

const rows = async (page) =>
  (await page.locator(".compared tr").allInnerTexts()).map((row) => row.split(/\s+/).join(" "));

scenario("while a search proves nothing, the best moves are estimated", async (user, page) => {
  await user.visit(EVEN);
  await page.locator("#solve-time").selectOption("300");
  await user.press("Solve");
  await user.sees(/^Estimate: /);
  await page.locator("#board .mark.estimate").nth(3).waitFor();
  await user.sees("Searching…");
  await user.press("Stop");
  await user.sees("Stopped: not decided");
  await user.sees(/^Estimate: /);
  assert.equal(await style(page, ".compared .estimated", "borderStyle"), "dashed");
  assert.equal(await style(page, ".compared .estimated", "fontStyle"), "italic");
  assert.equal(await page.locator(".proved, .mark.worth").count(), 0);
});

scenario(
  "estimates follow the board once asked for, and give way to a proof",
  async (user, page) => {
    await user.visit("#v=1&moves=g8a1h8a3i8a5");
    assert.equal(await page.locator(".standing").count(), 0);
    await user.keys("e");
    await user.sees("Estimate: Black stands much better.");
    await user.press("Solve");
    await user.sees("Black wins in 3 plies");
    assert.equal(await page.locator(".standing, .mark.estimate").count(), 0);
    await user.keys("Home ArrowRight");
    await user.reload();
    await user.sees("For White");
    await page.locator(".compared .chip").first().click();
    await user.sees("For Black");
    await user.keys("e");
    await user.seesOnBoard(".mark.estimate", "");
  },
);

scenario("the open archive says what was played, mirrored too", async (user, page) => {
  await user.visit();
  await user.upload("club.sgf", ARCHIVE);
  await user.press(/Ann/);
  await user.keys("Home ArrowRight");
  await user.sees("4 games of club.sgf have this position");
  assert.deepEqual((await rows(page)).slice(1), ["g8 3 50%", "g7 1 100%"]);
  await user.seesOnBoard(".mark.played", "g8 g7");
  await user.reload();
  await user.sees("4 games of club.sgf have this position");
  await user.press("New");
  await user.click("h8 i8");
  await user.sees("3 games of club.sgf have this position");
  await user.click("a1");
  await user.sees("0 games of club.sgf");
});

scenario(
  "what was played is counted again after the server has restarted",
  async (user) => {
    await user.visit();
    await user.upload("club.sgf", ARCHIVE);
    await user.press(/Ann/);
    await user.sees("2 games of club.sgf");
    await user.host.stop();
    await user.host.start();
    await user.keys("Home");
    await user.sees("4 games of club.sgf");
  },
  { only: "server" },
);

scenario(
  "a review's graph shows estimates apart from proofs, and a slip leads to a better move",
  async (user, page) => {
    await page.route("**/api/review", (route) =>
      route.continue({ postData: { ...route.request().postDataJSON(), time: 0, nodes: 20_000 } }),
    );
    await user.visit("#v=1&rule=renju&moves=h8h9a1");
    await user.openTab("Review");
    await user.press("Review game");
    await user.press("3. a1 ?!");
    await user.sees("This seems a slip: Black’s estimated score falls");
    assert.match(await style(page, ".timeline .lead", "backgroundImage"), /repeating/);
    await user.press(/^1\. h8: an estimated \d+% for Black/);
    await user.seesOnBoard(".stone", "h8");
    await user.press("3. a1 ?!");
    const better = await page.locator("#board .mark.estimate").first().getAttribute("data-point");
    await user.click(better);
    await user.seesOnBoard(".stone", `h8 h9 ${better}`);
  },
  { only: "server" },
);

scenario(
  "on a phone the three beginnings, and then the answer, are in view with the board",
  async (user, page) => {
    const isInView = async (locator) => {
      const [board, part] = [
        await page.locator("#board").boundingBox(),
        await locator.boundingBox(),
      ];
      return board.y >= 0 && part.y >= board.y + board.height && part.y + part.height <= 640;
    };
    await user.visit();
    assert.ok(await isInView(page.locator("#welcome")));
    await user.paste("g8 a1 h8 a3 i8 a5");
    await user.keys("s");
    await user.sees("Black wins in 3 plies");
    assert.ok(await isInView(page.locator("#solve-result .headline")));
  },
  { viewport: { width: 360, height: 640 }, hasTouch: true, only: "server" },
);

scenario("the atlas answers while the search still runs", async (user, page) => {
  await user.visit("#v=1&rule=renju&moves=h8h9h10g8");
  await page.locator("#solve-time").selectOption("300");
  await user.press("Solve");
  await user.sees(/^By the atlas, Black wins within/);
  await user.sees("Its first move");
  await user.press("Stop");
  await user.sees("Stopped: not decided");
  await user.sees(/^By the atlas, Black wins within/);
  assert.equal(await page.locator(".proved").count(), 0);
});

import assert from "node:assert/strict";
import { scenario } from "./browser.js";

scenario("a win is solved, and defences to it are refuted", async (user, page) => {
  await user.visit("#v=1&black=f8g8h9h10&white=o1o15");
  await page.getByLabel("Shortest").check();
  await user.press("Solve");
  await user.sees("Black wins in 5 plies");
  await user.press("Try to defend against it");
  await user.sees("Play any move for White");
  for (const defence of ["i8", "a1"]) {
    await user.click(defence);
    await user.sees(new RegExp(`^${defence} is refuted by [a-o]\\d+$`));
    await user.press("Try another defence");
    await user.sees("Black wins against any reply");
  }
  // After the open four the proof has no node, and the five must still be found.
  await user.click("a1 a15");
  await user.sees("Black wins", "#status");
});

scenario("a lost position is lost whatever is tried, and a foul is no defence", async (user) => {
  await user.visit("#v=1&rule=renju&black=f8g8h9h10c3&white=d4e5f6g7");
  await user.press("Solve");
  await user.sees("White wins in 2 plies");
  await user.click("h8");
  await user.sees("h8 is forbidden for Black");
  await user.press("Pass");
  await user.sees("pass is refuted by h8");
  await user.seesOnBoard(".winning", "d4 e5 f6 g7 h8");
});

scenario("a long search shows progress, leaves the board usable, and stops", async (user, page) => {
  await user.visit("#v=1&rule=caro");
  await page.locator("#solve-time").selectOption("300 s");
  await user.press("Solve");
  await user.sees(/^[1-9][\d,]* positions in/);
  await user.click("h8");
  await user.sees("White to move");
  await user.press("Go to it");
  await user.press("Stop");
  await user.sees("Stopped: not decided");
});

scenario(
  "leaving the page ends its search",
  async (user, page) => {
    await user.visit("#v=1&rule=caro");
    await page.locator("#solve-time").selectOption("300 s");
    await user.press("Solve");
    await user.sees(/^[1-9][\d,]* positions in/);
    await page.reload();
    for (let tries = 0; (await user.searches()) > 0; tries++) {
      assert.ok(tries < 500, "the search goes on");
      await page.waitForTimeout(20);
    }
  },
  { only: "server" },
);

scenario("the defences to a three are shown on the board", async (user) => {
  await user.visit("#v=1&moves=g8a1h8o15i8");
  await user.openTab("Defend");
  await user.page.locator("#defend-mode").selectOption("VCF");
  await user.press("Find defences");
  await user.sees("Black threatens to win in 3 plies");
  await user.seesOnBoard(".holds", "f8 j8");
});

scenario(
  "an uploaded game is reviewed, and its turning point is a click away",
  async (user, page) => {
    const moves = "B[ee];W[aa];B[de];W[ab];B[fe];W[ac];B[ge];W[ad];B[ia];W[ae]";
    await user.visit();
    await user.upload("game.sgf", `(;GM[4]SZ[9]RU[Renju]PB[Ann];${moves})`);
    await user.sees("Ann");
    await user.openTab("Review");
    await user.press("Review game");
    await user.press("9. i9 ??");
    await user.sees("Black had a forced win, and now White has");
    await user.sees("Better, and wins");
    await user.seesOnBoard(".last", "i9");
    assert.equal(await page.locator(".timeline button").count(), 10);
    await user.press("8. a6: Black has a forced win");
    await user.seesOnBoard(".last", "a6");
  },
);

scenario("after a pass nothing is lost, since a second pass draws", async (user) => {
  await user.visit("#v=1&moves=g8a1h8a3i8a5j8o15pass");
  await user.press("Solve");
  await user.sees("so White can draw by passing too");
  await user.openTab("Defend");
  await user.press("Find defences");
  await user.sees("White can draw by passing", "#defend-result");
  await user.click("f8");
  await user.openTab("Review");
  await user.press("Review game");
  await user.press(/^10\. f8 \?\?/);
  await user.sees("Better: a pass, which draws");
});

scenario("each move's worth is on the board, and a line names its threats", async (user, page) => {
  await user.visit("#v=1&moves=g8a1h8o15i8a15");
  await page.locator("#solve-mode").selectOption("VCF");
  await user.press("Every move");
  await user.seesOnBoard(".wins", "f8 j8");
  await page.getByRole("button", { name: "Solve" }).dblclick();
  await user.sees("Black wins in 3 plies", "#announced");
  await user.press("f8 four");
  await user.seesOnBoard(".last", "f8");
  assert.notEqual(await page.evaluate(() => document.activeElement.tagName), "BODY");
});

scenario("a library's findings are a click each", async (user) => {
  await user.visit();
  await user.upload(
    "library.sgf",
    "(;SZ[15];B[gh];W[aa];B[hh];W[ac];B[ih];W[ae](;B[jh];W[jh])(;B[fh]))",
  );
  await user.openTab("Review");
  await user.press("Check library");
  await user.sees("Sound");
  await user.press(/^8\. j8 is illegal g8 a15 h8/);
  await user.sees("move 8 is on a taken point");
});

scenario("a dead game is called drawn", async (user) => {
  await user.visit("#v=1&size=5&moves=c3b2");
  await user.press("Solve");
  await user.sees("Drawn: neither side can force a win", "#solve-result");
  await user.openTab("Review");
  await user.page.locator("#review-time").selectOption("5");
  await user.press("Review game");
  await user.sees("the game was dead");
});

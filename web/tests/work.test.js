// Ordinary actions that must neither drop nor change a user's work.

import assert from "node:assert/strict";
import { scenario } from "./browser.js";
import { BLUNDER, library, review } from "./games.js";
import { goren } from "./hosts.js";

const DEEP_WIN = "#v=1&moves=h8h9i9g7";
/** Its turning point is proved at once. The ten positions on the edge are as hard as the empty board. */
const LATE_BLUNDER = BLUNDER.replace("SZ[9]", "SZ[15]").replace(
  ";B[ee]",
  ";B[oo];W[mo];B[ko];W[io];B[go];W[om];B[ok];W[oi];B[og];W[oe];B[ee]",
);
const movesOf = (sgf) => goren(["judge"], sgf)[0].moves.join(" ");
const comment = (page) => page.getByLabel("Comment").inputValue();

scenario("a review is exported with its lines, and survives a reload", async (user) => {
  await review(user);
  await user.reload();
  await user.openTab("Review");
  await user.sees("Black had a forced win, and now White has");
  const { text } = await user.exported();
  assert.match(text, /Move 9: Black's i9 turned a forced win into a loss/);
  assert.match(text, /;B\[[ch]e\]\s*C\[Better/);
  assert.equal(movesOf(text), movesOf(BLUNDER));
});

scenario("a stopped review and one of a side line leave the game's", async (user, page) => {
  await review(user);
  await page.locator("#review-time").selectOption("5");
  await user.press("Review game");
  await user.keys("Escape");
  await user.sees("Black had a forced win, and now White has");
  await page.locator("#review-time").selectOption("0.2");
  await user.press("To the start");
  await user.click("b2 c3");
  await user.press("Review game");
  await user.sees("No turning point was found");
  await user.press("To the start");
  await user.press("e5");
  await user.press("9. i9 ??");
});

scenario(
  "a review stopped part-way shows what it has, and the rest as not searched",
  async (user, page) => {
    await user.visit();
    await user.upload("game.sgf", LATE_BLUNDER);
    await user.openTab("Review");
    await page.locator("#review-time").selectOption("1");
    await user.press("Review game");
    await page.locator(".timeline .unknown").nth(1).waitFor();
    await user.press("Stop");
    await user.sees(/The moves up to \d+ were not searched/);
    await page.locator(".turning").first().waitFor();
    await page.getByRole("button", { name: /^1\. .*not searched/ }).waitFor();
  },
);

scenario("a proof stays when a second search is stopped", async (user) => {
  await user.visit(DEEP_WIN);
  await user.page.locator("#solve-time").selectOption("300");
  await user.press("Solve");
  await user.sees("Proved; a quicker win may exist");
  await user.press("Solve");
  await user.keys("Escape");
  await user.page.getByRole("button", { name: "Solve" }).waitFor();
  await user.sees(/Black wins (with)?in/);
  await user.reload();
  await user.sees(/Black wins (with)?in/);
});

scenario("a win that is being shortened stays when another tab searches", async (user, page) => {
  await user.visit("#v=1&moves=h8i9i7g9j7k7");
  await page.locator("#solve-time").selectOption("300");
  await page.getByLabel("Shortest").check();
  await user.press("Solve");
  await user.sees("Looking for a quicker win");
  await user.openTab("Defend");
  await user.press("Find defences");
  await user.openTab("Solve");
  await user.sees("Proved; a quicker win may exist");
});

scenario("a solved line is a variation of the players' game", async (user) => {
  const game = "(;SZ[15]PB[Ann];B[gh];W[aa];B[hh];W[ac];B[ih];W[ae])";
  await user.visit();
  await user.upload("game.sgf", game);
  await user.press("Solve");
  await user.press(/ five$/);
  await user.sees("Black wins", "#status");
  const { text } = await user.exported();
  assert.deepEqual([movesOf(text), text.match(/;[BW]\[/g).length], [movesOf(game), 9]);
  await user.press("Make this the main line");
  assert.equal(goren(["judge"], (await user.exported()).text)[0].result, "black");
});

scenario(
  "a double click on a game opens it, and its variation is there on return",
  async (user, page) => {
    await user.visit();
    await user.upload("two.sgf", "(;PB[Ann];B[aa];W[bb])(;PB[Bo];B[hh])");
    const { x, y } = await page.getByRole("button", { name: /Ann/ }).boundingBox();
    await page.mouse.dblclick(x + 20, y + 10, { delay: 60 });
    await user.settled();
    await user.seesOnBoard(".stone", "a15 b14");
    await user.keys("ArrowLeft");
    await user.click("c3");
    await user.press("Game 1 of 2");
    await user.press(/Bo – \?/);
    await user.reload();
    await user.press("Game 2 of 2");
    await user.press(/Ann – \?/);
    await user.seesOnBoard(".stone", "a15 c3");
  },
);

scenario("a deleted main line comes back by Undo, and not by playing its move", async (user) => {
  await user.visit();
  await user.paste("(;B[hh](;W[ig];B[jh])(;W[hg]))");
  await user.keys("ArrowRight ArrowRight");
  await user.press("Delete from this move");
  await user.press("Undo");
  assert.equal(movesOf((await user.exported()).text), "h8 i9 j8");
  await user.press("Redo");
  await user.click("i9");
  assert.equal(movesOf((await user.exported()).text), "h8 i9");
});

scenario("in Set up, Undo takes back one move", async (user) => {
  await user.visit();
  await user.openTab("Set up");
  await user.click("a1 b2");
  await user.press("Done");
  await user.click("h8 i9 j8");
  await user.openTab("Set up");
  await user.press("Undo");
  await user.seesOnBoard(".stone", "a1 b2 h8 i9");
});

scenario("Back goes to the study before, and leaves Undo and Redo alone", async (user, page) => {
  await user.visit("#v=1&moves=a1");
  await user.press("New");
  await user.click("h8 i9 j8 k9 l8");
  await user.keys("Control+z Control+z Control+z");
  await page.goBack();
  await user.seesOnBoard(".stone", "a1");
  await page.goForward();
  await user.seesOnBoard(".stone", "h8 i9");
  await user.press("Redo");
  await user.seesOnBoard(".stone", "h8 i9 j8");
});

scenario(
  "a library is read as it is walked, and exported whole after a reload",
  async (user, page) => {
    const nodesRead = () =>
      page.evaluate(async () => (await import("./js/app.js")).app.study.nodes().length);
    await user.visit();
    await user.upload("large.sgf", library());
    await user.click("m15 m13 m11 m9 m7");
    await user.seesOnBoard(".branch", "a5 d5 g5 j5 m5");
    assert.ok((await nodesRead()) < 1000);
    await user.click("b1");
    await user.host.stop();
    await user.host.start();
    await user.reload();
    await user.seesOnBoard(".last", "b1");
    const { text } = await user.exported();
    const squeezed = (sgf) => sgf.replace(/\s/g, "").replace(/^\([^(]*/, "");
    assert.equal(squeezed(text).replace("(;W[bo])", ""), squeezed(library()));
  },
);

scenario("a main line that ends before a side line stays the game", async (user) => {
  await user.visit();
  await user.paste("(;B[jj];W[ji];B[jh](;)(;W[kh];B[ki]))");
  await user.seesOnBoard(".stone", "j6 j7 j8");
  assert.equal(movesOf((await user.exported()).text), "j6 j7 j8");
  await user.press("k8");
  await user.seesOnBoard(".last", "k8");
});

scenario(
  "a comment before a variation's first move stays with that variation",
  async (user, page) => {
    await user.visit();
    await user.paste("(;B[hh](;C[good];W[ig])(;C[loses];W[hg]))");
    const comments = [];
    for (const key of ["ArrowRight", "ArrowRight", "ArrowDown"]) {
      await user.keys(key);
      comments.push(await comment(page));
    }
    assert.deepEqual(comments, ["", "good", "loses"]);
  },
);

scenario("of two variations with one first move, a reload keeps the second", async (user) => {
  const sgf = "(;B[hh](;W[ig];B[aa])(;W[ig];B[bb]))";
  await user.visit();
  await user.paste(sgf);
  await user.keys("ArrowRight ArrowRight ArrowDown End");
  await user.reload();
  await user.seesOnBoard(".stone", "h8 i9 b14");
  assert.equal((await user.exported()).text.match(/;[BW]\[/g).length, 5);
});

scenario("an export keeps a game's id and a book's preface", async (user) => {
  await user.visit();
  await user.upload(
    "a.rif",
    '<database><games><game id="77" bresult="1"><move>h8 i9</move></game></games></database>',
  );
  assert.equal(String(goren(["judge"], (await user.exported()).text)[0].id), "77");
  await user.upload("book.sgf", "(;SZ[15]C[Preface](;AB[aa]PL[W]C[One])(;AB[bb]PL[W]C[Two]))");
  await user.press(/^2 Puzzle 2/);
  assert.match((await user.exported()).text, /C\[Preface\nTwo\]/);
});

scenario("New and a link both leave Set up", async (user) => {
  await user.visit("#v=1&moves=h8");
  await user.openTab("Set up");
  await user.press("New");
  await user.click("a1 a2");
  await user.seesOnBoard(".stone.white", "a2");
  await user.openTab("Set up");
  await user.visit("#v=1&moves=c3");
  await user.click("d4");
  await user.page.waitForURL(/moves=c3d4$/);
});

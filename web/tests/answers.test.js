// An answer belongs to its whole question: position, rule, mode, and the version of the study.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { scenario, User } from "./browser.js";
import { LONG_GAME, library, review, SMALL_LIBRARY } from "./games.js";
import { output } from "./hosts.js";

/** Black wins with a double three, and has no four to play. */
const DOUBLE_THREE = "#v=1&black=f8g8h9h10&white=o1o15";

async function check(user, name, file) {
  await user.upload(name, file);
  await user.openTab("Review");
  await user.press("Check library");
}

scenario("a library's verdict is out of date once its moves change", async (user, page) => {
  await user.visit();
  await check(user, "library.sgf", SMALL_LIBRARY);
  await user.sees("Sound under Renju");
  await user.sees("A hole that can be mended");
  await page.locator(".findings .chip").first().click();
  await user.sees("Out of date");
  await user.press("Check library");
  await user.sees("Sound under Renju");
  await user.press("Delete from this move");
  await user.sees("Out of date");
  await user.press("Undo");
  await user.sees("Sound under Renju");
  await user.press("Redo");
  await user.reload();
  await user.openTab("Review");
  await user.sees("Out of date");
  assert.doesNotMatch(await page.locator("#audit").innerText(), /Sound/);
});

scenario("a RenLib file is checked as renju, also after a game of caro", async (user) => {
  await user.visit();
  await user.upload("library.sgf", SMALL_LIBRARY);
  const { bytes } = await user.exported("RenLib");
  await user.visit("#v=1&rule=caro&moves=h8");
  await check(user, "library.lib", bytes);
  await user.sees("Sound under Renju");
});

scenario("a stopped check calls no unsearched position a hole", async (user, page) => {
  await user.visit();
  await check(user, "large.sgf", library());
  await user.sees("A quick look");
  await user.press("Stop");
  await user.sees(/positions were not fully searched/);
  assert.doesNotMatch(await page.locator("#audit").innerText(), /No win found/);
});

scenario("a .lib is exported in its own encoding, with what it loses", async (user) => {
  const comment = "黑棋第一手下在天元，这是棋盘的中心。";
  const inGbk = ["convert", "--to", "lib", "--output-encoding", "gbk"];
  await user.visit();
  await user.upload("centre.lib", output(inGbk, `(;SZ[15];B[hh]C[${comment}];W[hg])`));
  await user.press("Export");
  const [download] = await Promise.all([user.page.waitForEvent("download"), user.press(/^RenLib/)]);
  assert.ok(new TextDecoder("gbk").decode(await readFile(await download.path())).includes(comment));
  await user.sees(/cannot hold: the rule.* written in GBK/);
});

scenario("the answer shown is that of the chosen mode", async (user, page) => {
  await user.visit(DOUBLE_THREE);
  await user.press("Solve");
  await user.sees(/Black wins (with)?in/);
  await page.locator("#solve-mode").selectOption("VCF");
  await user.seesOnBoard(".ghost", "");
  await user.press("Solve");
  await user.sees("Black has no win by fours", "#solve-result .headline");
  await user.seesOnBoard(".reply", "");
  await page.locator("#solve-mode").selectOption("Any move");
  await user.sees(/Black wins (with)?in/);
});

scenario("a later defence is answered after the proof is lost", async (user, page) => {
  await user.visit(DOUBLE_THREE);
  await user.press("Solve");
  await user.press("Try to defend against it");
  await user.sees("Play any move for White");
  await user.click("a1");
  await user.sees(/^a1 is refuted/);
  await user.reload();
  await user.click("a15");
  await user.sees("Black wins", "#status");
  assert.equal(await page.locator("#moves .move").count(), 5);
});

scenario("without a threat, Defend says so and calls no move safe", async (user, page) => {
  await user.visit("#v=1&moves=h8a1");
  await user.openTab("Defend");
  await page.locator("#defend-mode").selectOption("VCF");
  await user.press("Find defences");
  await user.sees("There is no such threat to stop");
  assert.doesNotMatch(await page.locator("#defend-result").innerText(), /hold/);
});

scenario("the few moves that survive are marked and listed", async (user, page) => {
  // After either block the game is about even, so no quicker prover will find that it loses.
  await user.visit("#v=1&moves=c3d4d3e4e3");
  await user.press("Every move");
  await user.sees("Not proved to lose", "#solve-result");
  assert.deepEqual(await page.locator(".chips.survives .chip").allTextContents(), ["b3", "f3"]);
  await user.seesOnBoard(".survives", "b3 f3");
});

scenario("a second review replaces the first in an export", async (user) => {
  await review(user);
  const first = (await user.exported()).text;
  await user.upload("again.sgf", first);
  await user.page.getByRole("button", { name: "8. a6: Black has a forced win" }).waitFor();
  // Black now takes the five, so the first review's summary is no longer true.
  await user.keys("End ArrowLeft ArrowLeft");
  await user.click("c5");
  await user.press("Make this the main line");
  await user.press("Review game");
  await user.page.getByRole("button", { name: "Review game" }).waitFor();
  const second = (await user.exported()).text;
  // The move at which Black's win is first found depends on the machine's speed.
  assert.match(first, /turning points were found, on moves \d and 9/);
  assert.doesNotMatch(second, /on moves \d and 9/);
  assert.equal(second.match(/turning points? w/g).length, 1);
  const remarked = second.match(/Move \d+:/g);
  assert.deepEqual(remarked, [...new Set(remarked)]);
});

scenario("an exported review has its graph again in another browser", async (user, page) => {
  await review(user);
  await user.press("中文");
  await user.press("导出");
  const [download] = await Promise.all([page.waitForEvent("download"), user.press(/^SGF/)]);
  const text = await readFile(await download.path(), "utf8");
  assert.match(text, /第 9 手：黑方的 i9 把必胜下成了必败/);
  assert.doesNotMatch(text, /forced win|turning point|estimate/);

  const context = await page.context().browser().newContext({ locale: "en-GB" });
  const other = new User(await context.newPage(), user.host);
  await other.visit();
  await other.upload("reviewed.sgf", text);
  await other.openTab("Review");
  await other.press("9. i9 ??");
  await context.close();
});

scenario("a review goes on while a position is searched", async (user, page) => {
  await user.visit();
  await user.upload("game.sgf", LONG_GAME);
  await user.openTab("Review");
  await page.locator("#review-time").selectOption("5");
  await user.press("Review game");
  await user.visit(DOUBLE_THREE);
  await user.openTab("Practise");
  await user.openTab("Solve");
  await user.press("Solve");
  await user.press("Try to defend against it");
  await user.sees("Play any move for White");
  await user.click("a1");
  await user.sees(/^a1 is refuted/);
  await user.openTab("Review");
  await user.press("Stop");
});

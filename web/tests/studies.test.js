// A study has one identity and a name, and what the page says of saving is true.

import assert from "node:assert/strict";
import { scenario } from "./browser.js";

/** The names in the Open dialog, the last changed first. */
async function names(user) {
  await user.press("Open");
  const listed = await user.page.locator("#recent-list bdi").allTextContents();
  await user.keys("Escape");
  return listed;
}

scenario("clearing the board begins another study", async (user) => {
  await user.visit();
  await user.openTab("Set up");
  await user.click("a1 b2");
  await user.press("Clear the board");
  await user.click("c3");
  assert.deepEqual(await names(user), ["A position with 1 stone", "A position with 2 stones"]);
});

scenario("New saves the link that it leaves", async (user) => {
  await user.visit("#v=1&moves=h8i9");
  await user.press("New");
  await user.sees("The last one is saved under Open");
  await user.reload();
  assert.deepEqual(await names(user), ["h8 i9"]);
});

scenario("New with a full store says so, and keeps the study until there is room", async (user) => {
  await user.visit();
  const makeRoom = await user.fillStore();
  await user.click("h8");
  await user.press("New");
  await user.sees("The last one could not be saved");
  await user.sees("Another study is not saved");
  await user.press("Open");
  await user.press(/^h8.*not saved/);
  await user.seesOnBoard(".stone", "h8");
  await user.press("New");
  await makeRoom();
  await user.click("a1");
  await user.reload();
  assert.deepEqual((await names(user)).sort(), ["a1", "h8"]);
});

scenario("looking and solving in a second tab change no study", async (user) => {
  await user.visit();
  await user.click("g8 a1 h8 a3 i8 a5");
  const other = await user.anotherTab();
  await other.press("Open");
  await other.press(/^g8 a1/);
  await user.click("o15");
  await other.press("Solve");
  await other.sees("Black wins in 3 plies");
  await user.click("o13");
  assert.deepEqual(await names(user), ["g8 a1 h8 a3 i8 a5 o15 o13"]);
  await user.reload();
  await user.keys("ArrowLeft ArrowLeft");
  await user.sees("Black wins in 3 plies");
});

scenario("studies are told apart, named, removed and restored", async (user, page) => {
  await user.visit();
  await user.upload("game.sgf", "(;B[hh])");
  await user.upload("game.sgf", "(;B[hh])");
  assert.deepEqual(await names(user), ["game.sgf (2)", "game.sgf"]);
  await user.press("Open");
  await user.press("Rename game.sgf (2)");
  await page.keyboard.type("<b>Lesson");
  await user.keys("Enter");
  await user.press("Remove game.sgf");
  await user.reload();
  await user.sees("<b>Lesson", "#about");
  await user.click("i9");
  assert.deepEqual(await names(user), ["<b>Lesson"]);
  await user.press("Open");
  await page.getByText("Removed studies").click();
  await user.press("Restore game.sgf");
  await user.press("Remove <b>Lesson");
  page.once("dialog", (question) => question.accept());
  await user.press("Delete <b>Lesson for good");
  await user.keys("Escape");
  assert.deepEqual(await names(user), ["game.sgf"]);
  assert.equal(Object.keys((await user.stored()).studies).length, 1);
});

scenario("Undo stops at the start of its study, and an empty board is not listed", async (user) => {
  await user.visit();
  await user.click("h8 i9");
  await user.press("New");
  await user.click("a1 b2");
  await user.keys(Array(5).fill("Control+z").join(" "));
  await user.seesOnBoard(".stone", "");
  assert.deepEqual(await names(user), ["h8 i9"]);
  await user.keys("Control+y");
  assert.deepEqual(await names(user), ["a1", "h8 i9"]);
});

scenario("the open study stays removed", async (user) => {
  await user.visit();
  await user.click("h8 i9");
  await user.press("Open");
  await user.press("Remove h8 i9");
  await user.keys("Escape");
  await user.click("a1");
  assert.deepEqual(await names(user), ["a1"]);
});

scenario("a bookmark offers the study that it was made from", async (user, page) => {
  await user.visit();
  await user.click("h8 i9");
  await user.keys("ArrowLeft");
  await user.click("h9");
  await page.getByLabel("Comment").fill("Direct.");
  await user.settled();
  const other = await user.anotherTab(new URL(page.url()).hash);
  await other.press("Open your study “h8 i9”, which has this line");
  assert.equal(await other.page.getByLabel("Comment").inputValue(), "Direct.");
});

scenario("Back shows the line that was there, after another is promoted", async (user, page) => {
  await user.visit();
  await user.click("h8 i9");
  await user.press("New");
  await user.press("Open");
  await user.press(/^h8 i9/);
  await user.keys("ArrowLeft");
  await user.click("h9");
  await user.press("Make this the main line");
  await page.goBack();
  await user.seesOnBoard(".stone", "");
  await page.goBack();
  await user.seesOnBoard(".stone", "h8 i9");
});

// Practice, which knows the task. The puzzles are made up.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { SAMPLES } from "../js/practice/samples.js";
import { scenario } from "./browser.js";
import { goren } from "./hosts.js";

/** e8 is a four-three, f8 a four that leads nowhere, and k3 a double three. */
const FOURS = { mode: 32, blackStones: "B8C8D8E9E10K5K6L3M3", whiteStones: "A8" };
/** h8 makes two threes. */
const CROSS = { blackStones: "F8G8H9H10", whiteStones: "A1" };
/** Black's e8 would win, unless White stops it. */
const DEFENCE = { mode: 207, side: 2, blackStones: "B8C8D8E9E10", whiteStones: "A8" };

const book = (...puzzles) => JSON.stringify({ defaultSettings: { side: 1, rule: 0 }, puzzles });

async function open(user, ...puzzles) {
  await user.visit();
  await user.upload("book.json", book(...puzzles));
  if (puzzles.length > 1) await user.press(/^Practise puzzle/);
}

const PANEL = "#practise-result";

/** Plays a move, and waits for goren's answer. */
async function play(user, point) {
  const stones = user.page.locator("#board .stone");
  const before = await stones.count();
  await user.click(point);
  await stones.nth(before + 1).waitFor();
  await user.settled();
}

/** Asks for the solution, and goes back to the start. */
async function solution(user) {
  await user.press("Show solution");
  const text = await user.page
    .getByText(/^Solution: /)
    .first()
    .textContent();
  await user.press("Start over");
  return text.split(" ").slice(1);
}

/** The names of the studies under Open. */
async function listed(user) {
  await user.press("Open");
  const names = await user.page.locator("#recent-list bdi").allTextContents();
  await user.keys("Escape");
  return names;
}

async function seesNoSolution(user) {
  await user.page.locator("#tab-practise[aria-selected=true]").waitFor();
  await user.seesOnBoard(".ghost", "");
  assert.equal(await user.page.locator("#record").isVisible(), false);
  assert.doesNotMatch(await user.page.locator("body").innerText(), /Solution:|plies/);
}

scenario("a wrong double kill gets a cross, and is played out only if asked", async (user) => {
  const puzzle = {
    mode: 209,
    blackStones: "E8F6F7F9G6G7G9G10H5H8I6I9",
    whiteStones: "D9E5E6E9F8G8H7H11I4I8J10K5",
  };
  const [{ solution: kills }] = goren(["puzzle", "check"], book(puzzle));
  await open(user, puzzle);
  await user.sees("Black: find every double kill");
  await user.click("g4");
  await user.sees("That wins, but is no double kill. g4 makes an open three");
  await user.seesOnBoard(".rejected", "g4");
  assert.equal(await user.page.locator("#board .stone").count(), 24);
  await user.press("Play it out");
  await user.sees("The board now plays moves for Black, and chooses no points.");
  assert.equal(await user.page.locator("#board .stone").count(), 26);
  await user.press("Back to choosing");
  await user.seesOnBoard(".rejected", "g4");
  assert.deepEqual(await solution(user), kills);
  await user.click(kills.join(" "));
  await user.sees("Solved!");
});

scenario("a VCF's solution is fours, and a win with a three is not accepted", async (user) => {
  await open(user, FOURS);
  await user.sees("Black: win by fours");
  await play(user, "k3");
  await user.sees("That wins, but not by fours. k3 is no four");
  assert.deepEqual((await solution(user)).slice(0, 2), ["e8", "f8"]);
  await play(user, "e8");
  await user.sees("e8 is right. White answers f8");
  await play(user, "e11");
  const [five] = (await user.page.locator('#board .stone[data-point="e7"]').count())
    ? ["e12"]
    : ["e7"];
  await user.click(five);
  await user.sees("Solved!");
});

scenario("a win with a stone too many is too long, to its end", async (user, page) => {
  await open(user, { mode: 163, blackStones: "B8C8D8E9E10L2M2N2", whiteStones: "A8O2" });
  await user.sees("Black: make five within 3 stones");
  await play(user, "k2");
  await user.sees("That wins, but takes too long.");
  await play(user, "e8");
  await play(user, "e11");
  await user.click((await page.locator('#board .stone[data-point="e7"]').count()) ? "e12" : "e7");
  await user.sees("Black wins", "#status");
  await user.sees("That wins, but takes too long.");
  assert.doesNotMatch(await page.locator(PANEL).innerText(), /Solved/);
});

scenario("a four that leads nowhere ends the fours, and play goes on", async (user) => {
  await open(user, { ...FOURS, blackStones: "B8C8D8E9E10" });
  await play(user, "f8");
  await user.sees("f8 ends the fours: after e8, none of them wins.");
  await user.sees("Play on to see");
  await play(user, "a15");
  await user.press("Try again");
  await user.seesOnBoard(".stone.white", "a8");
});

scenario(
  "the solution stays hidden after Next, a reload, Back and another day",
  async (user, page) => {
    await open(user, FOURS, { ...FOURS, mode: 163 });
    await user.openTab("Solve");
    await user.press("Solve");
    await user.sees(/Black wins (with)?in/);
    await user.openTab("Practise");
    await user.press("Show solution");
    await user.sees(/^Solution: e8/);
    await user.press("Next puzzle");
    await user.sees("Black: make five within 3 stones");
    await seesNoSolution(user);
    await user.reload();
    await user.sees("Black: make five within 3 stones");
    await seesNoSolution(user);
    await page.goBack();
    await user.sees("Black: win by fours");
    await seesNoSolution(user);
    const later = await user.anotherTab();
    await later.sees("Black: ", PANEL);
    await seesNoSolution(later);
  },
);

scenario("a book remembers what is solved, failed and next", async (user, page) => {
  const fouls = { ...CROSS, rule: 2, mode: 199, title: "Course" };
  const puzzles = [fouls, { ...fouls, mode: 200 }, { ...FOURS, title: "Course" }];
  await open(user, ...puzzles);
  await user.click("h8");
  await user.sees("Solved!");
  await user.press("Next puzzle");
  await user.press("Show solution");
  await user.sees("1 of 3 solved, 1 failed.");
  await user.reload();
  await user.upload("renamed.json", book(...puzzles));
  const signs = await page.locator("#games-list .sign").allTextContents();
  assert.deepEqual(signs, ["✓ Solved", "✗ Failed", "→ Next"]);
  await user.press("Practise puzzle 3");
  await user.press("Next puzzle");
  await user.sees("Puzzle 2 of 3");
  assert.deepEqual(await listed(user), ["Course · Puzzle 2"]);
});

scenario("progress of version 1 is read", async (user, page) => {
  await open(user, FOURS, DEFENCE, FOURS);
  const saved = readFileSync(new URL("fixtures/practice-v1.json", import.meta.url), "utf8");
  await page.evaluate((text) => {
    const key = Object.keys(localStorage).find((it) => it.startsWith("goren.practice."));
    localStorage.setItem(key, text);
  }, saved);
  await user.reload();
  await user.sees("1 of 3 solved, 1 failed.");
});

scenario("Next puzzle is there after giving up, and no task is invented", async (user, page) => {
  const own = { ...CROSS, mode: 193, comment: "Join A.", labels: ["F8,A"], options: "E8H8" };
  await open(user, FOURS, own, { ...CROSS, mode: 96 }, { ...CROSS, mode: 197 });
  await user.press("Show solution");
  await user.press("Next puzzle");
  await user.sees("Join A.", PANEL);
  await user.seesOnBoard(".label", "f8");
  await user.click("i8");
  await user.sees("i8 is not in the book's answer.");
  await user.click("e8 h8");
  await user.sees("Solved!");
  await user.sees("which goren has not checked");
  await user.press("Next puzzle");
  await user.sees("Black: play and win");
  await user.press("Next puzzle");
  await user.sees("This puzzle is faulty");
  assert.equal(await page.getByRole("button", { name: "Next puzzle" }).count(), 1);
});

scenario("one's own exported position opens as the study", async (user, page) => {
  await user.visit("#v=1&black=h8i8&white=h9");
  await user.click("j8");
  await page.locator("#comment").fill("Mine.");
  await user.settled();
  await user.upload("mine.sgf", (await user.exported()).text);
  await user.sees("j8", "#moves");
  assert.equal(await page.locator("#comment").inputValue(), "Mine.");
});

scenario("a collection of problems hides its moves, and takes any win", async (user) => {
  const problem =
    "(;SZ[15]AB[bh][ch][dh][eg][ef]AW[ah][oo][mc][md][me]C[Find it.];B[eh];W[fh];B[ei])";
  await user.visit();
  await user.upload("problems.sgf", problem + problem);
  await user.press(/^1 Game 1/);
  await user.sees("Black: play and win");
  await seesNoSolution(user);
  await play(user, "c3");
  await user.sees(/^c3 loses: White now wins with m1[04]/);
  await user.press("Try again");
  await play(user, "e8");
  await user.sees("e8 is right.");
  assert.equal((await user.exported()).text.match(/;[BW]\[/g).length, 3);
});

scenario("moves tried in a puzzle's study leave its task where it was", async (user) => {
  await open(user, { mode: 197, stones: "H8A1I8A3J8A5" });
  await user.openTab("Solve");
  await user.click("c3");
  await user.upload("again.sgf", (await user.exported()).text);
  await user.sees("Black: find every move that makes an open four");
  await user.click("g8 k8");
  await user.sees("Solved!");
});

scenario("fouls are found by keyboard, with no cross to give them away", async (user, page) => {
  await open(user, { ...CROSS, rule: 2, mode: 200 });
  await user.sees("find every forbidden double-three");
  await user.seesOnBoard(".forbidden", "");
  assert.equal(await page.locator("#fouls").textContent(), "");
  await page.locator("#board-frame").focus();
  await user.keys("ArrowDown Enter");
  await user.sees("h7 is no foul.");
  await user.keys("ArrowUp Enter");
  await user.sees("Solved!");
  assert.deepEqual(await page.locator("#board :is(.found, .rejected)").allTextContents(), [
    "✓",
    "✗",
  ]);
  await user.openTab("Solve");
  await user.seesOnBoard(".forbidden", "h8");
});

scenario("a wrong defence is answered by the win that it leaves", async (user) => {
  await open(user, DEFENCE);
  await user.click("o15");
  await user.sees("o15 does not stop the threat.");
  await user.press("Play it out");
  await user.seesOnBoard(".last", "e8");
});

scenario("the shown solution of each sample solves it", async (user, page) => {
  const checks = goren(["puzzle", "check"], SAMPLES.map((it) => JSON.stringify(it)).join("\n"));
  const grades = checks.map((check) => check.grade);
  assert.ok(checks.every((check) => check.unique));
  assert.deepEqual(grades, grades.toSorted());
  await user.visit();
  await user.openTab("Practise");
  await user.press("Try the sample puzzles");
  for (const [index, { task }] of SAMPLES.entries()) {
    await user.sees(`Puzzle ${index + 1} of ${SAMPLES.length}`);
    const moves = await solution(user);
    const isLine = task === "vcf" || task === "three-move";
    await user.click(moves.filter((_, ply) => !isLine || ply % 2 === 0).join(" "));
    await user.sees("Solved!");
    await user.sees("You saw the solution, so it counts as failed");
    await user.press("Next puzzle");
  }
  assert.match(await page.locator(PANEL).innerText(), /0 of 20 solved, 20 failed/);
});

scenario(
  "on a phone, in Chinese, the board and the verdict are in view together",
  async (user, page) => {
    await user.visit();
    await user.press(/^练习/);
    await user.click("a1");
    await user.sees("a1 不能形成题目要求的棋形。");
    const board = await page.locator("#board").boundingBox();
    const verdict = await page.locator(`${PANEL} .story`).boundingBox();
    const next = await page.getByRole("button", { name: "下一题" }).boundingBox();
    assert.ok(board.y >= 0 && verdict.y >= board.y + board.height && next.y + next.height <= 640);
  },
  { locale: "zh-CN", viewport: { width: 360, height: 640 } },
);

scenario("another rule makes a copy, and the book keeps its puzzle", async (user, page) => {
  const puzzles = [{ ...CROSS, rule: 2, mode: 199 }, FOURS];
  await open(user, ...puzzles);
  await user.openTab("Solve");
  await user.click("c3");
  await page.locator("#rule").selectOption("freestyle");
  await user.sees("This is now a copy");
  await user.settled();
  await user.reload();
  await user.sees("c3", "#moves");
  assert.equal(await page.locator("#rule").inputValue(), "freestyle");

  await open(user, ...puzzles);
  assert.equal(await page.locator("#rule").inputValue(), "renju");
  await user.click("h8");
  await user.sees("Solved!");
  await user.openTab("Solve");
  await user.sees("c3", "#branches");
  assert.equal((await listed(user)).length, 2);
});

scenario("a puzzle whose position was changed is read from its book again", async (user) => {
  const puzzles = [{ mode: 197, stones: "H8A1I8A3J8A5" }, FOURS];
  await open(user, ...puzzles);
  await user.openTab("Solve");
  await user.press("Delete from this move");
  await open(user, ...puzzles);
  await user.seesOnBoard(".stone.white", "a1 a3 a5");
  assert.equal((await listed(user)).length, 2);
});

scenario("the untouched puzzles of a book are one entry under Open", async (user, page) => {
  await open(user, FOURS, FOURS, FOURS, FOURS);
  await user.openTab("Solve");
  await user.click("c3");
  await user.openTab("Practise");
  for (let puzzle = 2; puzzle <= 4; puzzle++) await user.press("Next puzzle");
  await user.reload();
  await user.sees("Puzzle 4 of 4");
  assert.deepEqual(await listed(user), ["book.json · Puzzle 4", "book.json · Puzzle 1"]);
  await page.goBack();
  await user.sees("Puzzle 3 of 4");

  await user.press("Open");
  await user.press("Remove book.json · Puzzle 4");
  assert.deepEqual(await page.locator("#recent-list bdi").allTextContents(), [
    "book.json · Puzzle 1",
  ]);
  page.once("dialog", (dialog) => dialog.accept());
  await user.press("Delete book.json · Puzzle 4 for good");
  assert.equal(Object.keys((await user.stored()).studies).length, 1);
});

scenario(
  "a line that is played on and lost says so, and is stepped back through",
  async (user, page) => {
    // White's block of f8 makes an open four.
    await open(user, { mode: 32, blackStones: "B8C8D8E9E10", whiteStones: "A8F9G10H11" });
    await play(user, "f8");
    await user.sees(/^f8 /, PANEL);
    await play(user, "a15");
    await user.sees("White has won this line.");
    assert.doesNotMatch(await page.locator(PANEL).innerText(), /f8/);
    await user.click("c1");
    assert.equal(await page.locator("#toast").textContent(), "");

    await user.press("Previous move");
    await user.sees("White is to move here.");
    await user.sees("You are playing on after f8.");
    await user.seesOnBoard(".last", "a15");
    await user.keys("Home");
    await play(user, "e8");
    await user.sees("e8 is right.");
    assert.ok(await page.locator("#forward").isDisabled());
  },
  { viewport: { width: 360, height: 740 } },
);

scenario("the arrows step through a solution, and leave the study alone", async (user, page) => {
  await open(user, FOURS);
  const address = page.url();
  assert.ok(await page.locator("#forward").isDisabled());
  await user.press("Show solution");
  await user.sees("The arrows step through it.");
  await user.press("Next move");
  await user.seesOnBoard(".last", "e8");
  await user.keys("ArrowRight");
  await user.seesOnBoard(".last", "f8");
  await user.press("To the end");
  await user.sees("Black wins", "#status");
  await user.keys("Home");
  assert.equal(page.url(), address);
  await user.press("Start over");
  await user.keys("End");
  await user.seesOnBoard(".stone.white", "a8");
  assert.doesNotMatch((await user.exported()).text, /;[BW]\[/);
});

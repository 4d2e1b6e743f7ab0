import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { scenario } from "./browser.js";

scenario("playing to a five ends the game, and Undo reopens it", async (user) => {
  await user.visit();
  await user.click("h8 a1 i8 a2 j8 a3 k8 a4 l8");
  await user.sees("Black wins", "#status");
  await user.seesOnBoard(".winning", "h8 i8 j8 k8 l8");
  await user.click("a5");
  await user.sees("The game is over", "#toast");
  await user.press("Undo");
  await user.sees("Black to move");
  await user.press("Redo");
  await user.sees("Black wins", "#status");
});

scenario("a forbidden point is shown, and refused with the reason", async (user, page) => {
  await user.visit();
  await page.locator("#rule").selectOption("Renju");
  await user.click("f8 a1 g8 a3 h9 a5 h10 a7");
  await user.seesOnBoard(".forbidden", "h8");
  await user.click("h8");
  await user.sees("h8 is forbidden for Black: double three", "#toast");
  await user.seesOnBoard(".stone.black", "f8 g8 h9 h10");
  await user.seesOnBoard(".foul", "e8-h8 h7-h10");
});

scenario("an opening is named, and the foul that ended a game is drawn", async (user) => {
  await user.visit("#v=1&rule=renju&moves=h8h9i9");
  await user.sees("Opening D4, Kagetsu");
  await user.press("中文");
  await user.sees("花月开局");
  await user.visit("#v=1&rule=renju&moves=a8o1b8o3c8o5e8o7f8o9d8");
  await user.seesOnBoard(".foul", "a8-f8");
});

scenario("the keyboard alone plays, undoes and redoes", async (user, page) => {
  await user.visit();
  await page.getByRole("application").focus();
  for (const key of ["Enter", "ArrowUp", "ArrowRight", "Space", "Control+z"]) {
    await page.keyboard.press(key);
  }
  await user.seesOnBoard(".stone", "h8");
  for (const key of ["Control+y", "/", "j", "8", "Enter"]) await page.keyboard.press(key);
  await user.seesOnBoard(".stone", "h8 i9 j8");
});

scenario("any position is set up, and edits are undone", async (user, page) => {
  await user.visit();
  await page.getByRole("combobox", { name: "Board size" }).selectOption("9×9");
  await page.waitForURL(/size=9/);
  await user.openTab("Set up");
  await user.click("a1 b2 c3 d4 d4 e5");
  await user.seesOnBoard(".stone.black", "a1 b2 c3 e5");
  await user.press("Undo");
  await user.seesOnBoard(".stone.black", "a1 b2 c3");
  await page.getByRole("radio", { name: "White", exact: true }).click();
  await user.press("Done");
  await user.click("i9");
  await user.seesOnBoard(".stone.white", "i9");
  await page.waitForURL(/black=a1b2c3&to_move=white&moves=i9$/);
});

scenario("reload and Back keep the position and its variations", async (user, page) => {
  await user.visit();
  await user.click("h8 i9");
  await user.press("Previous move");
  await user.click("h9 j8");
  await page.waitForURL(/moves=h8h9j8$/);
  await user.press("New");
  await user.seesOnBoard(".stone", "");
  await user.reload();
  await page.goBack();
  await user.seesOnBoard(".stone", "h8 h9 j8");
  await page.keyboard.press("ArrowLeft");
  await page.keyboard.press("ArrowDown");
  await user.seesOnBoard(".stone", "h8 i9");
});

scenario("a link of version 1 opens, and is written the same again", async (user, page) => {
  const link = readFileSync(new URL("fixtures/link-v1.txt", import.meta.url), "utf8").trim();
  await user.visit(link);
  await user.seesOnBoard(".stone.black", "f8 g8 h9 h10");
  await user.seesOnBoard(".stone.white", "a1 s19");
  await user.seesOnBoard(".forbidden", "h8");
  await user.sees("Black to move");
  assert.equal(new URL(page.url()).hash, link);
  await user.press("Next move");
  await user.seesOnBoard(".last", "k10");
});

scenario("a damaged or newer link is named, not guessed at", async (user) => {
  await user.visit("#v=1&moves=h8i9z");
  await user.sees("The “moves” in this link cannot be read");
  await user.visit("#v=2&moves=h8");
  await user.sees("newer goren");
  await user.seesOnBoard(".stone", "");
});

scenario("every control has a name, and language and theme are remembered", async (user, page) => {
  await user.visit();
  await page.getByRole("heading", { name: "goren" }).waitFor();
  for (const tab of ["Solve", "Defend", "Review", "Practise", "Set up"]) {
    await user.openTab(tab);
    const outline = await page.locator("body").ariaSnapshot();
    assert.doesNotMatch(outline, /- (button|combobox|textbox|checkbox|radio|tab)(:| \[|$)/m);
  }
  const paper = () => page.evaluate(() => getComputedStyle(document.body).backgroundColor);
  const light = await paper();
  await user.press("Light or dark");
  await user.press("中文");
  await page.reload();
  await user.sees("轮到黑方");
  assert.notEqual(await paper(), light);
});

scenario(
  "a Chinese phone gets its language, fits the page and plays by touch",
  async (user, page) => {
    await user.visit();
    await page.touchscreen.tap(...(await user.find("o15")));
    await user.seesOnBoard(".stone.black", "o15");
    await user.sees("轮到白方");
    const width = () => page.evaluate(() => document.documentElement.scrollWidth);
    assert.equal(await width(), 340);
    await user.press("EN");
    assert.equal(await width(), 340);
  },
  { viewport: { width: 340, height: 700 }, hasTouch: true, isMobile: true, locale: "zh-CN" },
);

scenario(
  "a chosen rule keeps neither the arrows nor a paste",
  async (user, page) => {
    await user.visit("#v=1&moves=h8i9");
    await page.getByRole("application").focus();
    await user.keys("Tab ArrowLeft");
    await user.seesOnBoard(".stone", "h8");
    assert.equal(await page.locator("#rule").inputValue(), "freestyle");
    await page.evaluate(() => navigator.clipboard.writeText("a1 b2"));
    await page.locator("#rule").focus();
    await user.keys("Control+v");
    await user.seesOnBoard(".stone", "a1 b2");
  },
  { permissions: ["clipboard-read", "clipboard-write"] },
);

for (const viewport of [
  { width: 320, height: 568 },
  { width: 667, height: 375 },
]) {
  scenario(
    `at ${viewport.width} wide the whole board shows, clear of messages`,
    async (user, page) => {
      await user.visit("#v=1&moves=h8");
      await user.click("h8");
      const [board, toast] = [
        await page.locator("#board").boundingBox(),
        await page.locator("#toast > div").boundingBox(),
      ];
      assert.ok(
        board.y + board.height <= viewport.height && board.x + board.width <= viewport.width,
      );
      assert.ok(toast.x >= board.x + board.width || toast.y >= board.y + board.height);
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), viewport.width);
    },
    { viewport, hasTouch: true, only: "server" },
  );
}

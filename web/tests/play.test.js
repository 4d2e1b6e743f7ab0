// Playing against goren. Its moves are left to chance, so no test names one.

import assert from "node:assert/strict";
import { scenario } from "./browser.js";
import { goren } from "./hosts.js";

const PROCEDURES = "rif yamaguchi soosyrv-8 taraguchi-10 swap swap2 pro long-pro".split(" ");
const CORNERS = ["a1", "o1", "a15", "o15", "a8", "o8"];

async function start(user, terms = {}) {
  await user.openTab("Play");
  for (const [name, value] of Object.entries(terms)) {
    await user.page.locator(`#play-${name}`).selectOption(value);
  }
  await user.press("Start");
}

const pointsOf = (user, kind) =>
  user.page
    .locator(`#board ${kind}`)
    .evaluateAll((shapes) => shapes.map((shape) => shape.getAttribute("data-point")));

/** Waits for the user's turn with so many stones on the board. */
async function awaitTurn(user, stones) {
  await user.page.waitForFunction(
    (n) => document.querySelectorAll("#board .stone").length === n,
    stones,
  );
  await user.sees("Your turn");
  await user.settled();
}

async function playFarAway(user) {
  const taken = await pointsOf(user, ".stone");
  await user.click(CORNERS.find((point) => !taken.includes(point)));
  await awaitTurn(user, taken.length + 2);
}

scenario("the first screen leads to a game, which outlasts a reload", async (user, page) => {
  await user.visit();
  await user.press(/^Play against goren/);
  await user.press("Start");
  await user.reload();
  await user.sees("Your turn. You are Black.");
  await playFarAway(user);
  const stones = await pointsOf(user, ".stone");
  await user.reload();
  await user.seesOnBoard(".stone", stones.join(" "));
  await playFarAway(user);
  await user.sees("goren, level 2", "#about");
  assert.ok(await page.locator("#welcome").isHidden());
});

scenario("a move is taken back with its reply, by the button or by Undo", async (user) => {
  await user.visit();
  await start(user, { side: "white", level: "1" });
  await awaitTurn(user, 1);
  await playFarAway(user);
  await user.press("Take back");
  await awaitTurn(user, 1);
  assert.ok(await user.page.getByRole("button", { name: "Take back" }).isDisabled());
  await playFarAway(user);
  await user.press("Undo");
  await awaitTurn(user, 1);
  await user.press("Redo");
  await awaitTurn(user, 3);
});

scenario(
  "a hint says whether it is proved, and a won game is reviewed by one tap",
  async (user) => {
    await user.visit("#v=1&moves=h8a1i8a3j8a5k8a7");
    await user.openTab("Play");
    await user.page.getByLabel("From this position").check();
    await user.press("Start");
    await user.press("Hint");
    await user.sees(/is proved to win, within 1 ply/, ".story");
    await user.click((await pointsOf(user, ".mark.wins"))[0]);
    await user.sees("You win!");
    await user.press("Review this game");
    await user.page.getByRole("button", { name: /^8\. a7: Black has a forced win/ }).waitFor();

    await user.press("New");
    await user.openTab("Play");
    await playFarAway(user);
    await user.press("Hint");
    await user.page.locator("#play-result .estimated").waitFor();
    assert.equal((await pointsOf(user, ".mark.estimate")).length, 1);
  },
);

scenario(
  "a resignation is kept and exported, and can be taken back",
  async (user) => {
    await user.visit();
    await start(user, { level: "3" });
    await playFarAway(user);
    await user.press("Resign");
    await user.reload();
    await user.sees("You resigned");
    await user.sees("White wins Black resigned", "#status");
    await user.page.locator("#play-result .headline .stone-icon.black").waitFor();
    const { text } = await user.exported();
    const [judged] = goren(["judge"], text);
    assert.deepEqual([judged.recorded, judged.info.white], ["white", "goren, level 3"]);
    await user.press("Take back");
    await awaitTurn(user, 2);
  },
  { only: "server" },
);

/** Does one thing that the procedure allows: a swap where it may, or else what the hint says. */
async function takeStep(user, maySwap) {
  const { page } = user;
  const swap = page.getByRole("button", { name: /^Swap: take/ });
  if (maySwap && (await swap.isVisible())) return user.press(/^Swap: take/);
  const buttons = page.locator("#play-result :is([data-key^=pick], [data-key='declare=2'])");
  if ((await buttons.count()) > 0) return buttons.first().click();
  const task = await page.locator("#play-result").innerText();
  if (task.includes("Choose your colour")) return user.press(/^Stay/);
  const [allowed] = await pointsOf(user, ".mark.allowed");
  const used = await pointsOf(user, ":is(.stone, .mark.offer)");
  // No two of these are mirror images around stones near the centre.
  const spare = ["a1", "a3", "b1", "c2", "d1", "a5", "e2", "b6", "f1", "a7", "g2", "c5", "d3"];
  await user.click(allowed ?? spare.find((point) => !used.includes(point)));
}

for (const [index, opening] of PROCEDURES.entries()) {
  scenario(
    `${opening} is played through from either side, with a reload on the way`,
    async (user, page) => {
      await user.visit();
      for (const side of ["black", "white"]) {
        await start(user, { opening, side, level: "1" });
        for (let steps = 0; ; steps++) {
          assert.ok(steps < 30, "the opening does not end");
          if (steps === 1) await user.reload();
          await user.sees("Your turn");
          if ((await pointsOf(user, ".stone")).length >= 6) break;
          await takeStep(user, side === "white");
          await user.settled();
        }
        const own = (await page.locator("#play-result .headline").innerText()).match(
          /are (\w+)/,
        )[1];
        const { text } = await user.exported();
        const [judged] = goren(["judge", "--opening", opening], text);
        assert.equal(judged.info[own === "Black" ? "white" : "black"], "goren, level 1");
        await user.press("New");
      }
    },
    { only: index % 4 === 2 ? "site" : "server" },
  );
}

scenario(
  "a stone outside the opening's square is refused with the reason, in Chinese too",
  async (user) => {
    await user.visit();
    await start(user, { opening: "rif" });
    await user.click("h8 a1");
    await user.sees("Place a white stone within the central 3×3.", "#toast");
    await user.seesOnBoard(".stone", "h8");
    await user.press("中文");
    await user.sees("请把白子下在中央 3×3 之内。");
    await user.sees("goren 2 级");
  },
  { only: "server" },
);

scenario(
  "a game is played by keyboard, and looking back changes nothing",
  async (user, page) => {
    await user.visit();
    await user.keys("p");
    await page.locator("#play-opening").focus();
    await user.keys("Tab Enter");
    await user.sees("Your turn");
    await user.keys("/ h 8 Enter Escape");
    await awaitTurn(user, 2);
    await user.keys("Home");
    await user.sees("This is not the game’s last position");
    await user.click("a1");
    await user.sees("This is where the game stands");
    await awaitTurn(user, 2);
  },
  { only: "server" },
);

scenario(
  "if goren cannot move, it says so and can be asked again",
  async (user, page) => {
    await user.visit();
    await page.route("**/api/choose", (route) => route.abort());
    await start(user, { side: "white" });
    await user.sees("goren has not moved");
    await page.unroute("**/api/choose");
    await user.press("Try again");
    await awaitTurn(user, 1);
  },
  { only: "server" },
);

scenario(
  "a reload before the new game is drawn comes back to it",
  async (user, page) => {
    await user.visit();
    await user.openTab("Play");
    await page.locator("#play-opening").selectOption("swap2");
    await page.locator("#play-side").selectOption("white");
    await page.route("**/api/judge", () => {}, { times: 1 });
    const held = page.waitForRequest("**/api/judge");
    await page.getByRole("button", { name: "Start", exact: true }).click();
    await held;
    await user.reload();
    await awaitTurn(user, 3);
  },
  { only: "server" },
);

scenario("a game goes on after a reload whose address lacks the last moves", async (user, page) => {
  await user.visit();
  await start(user, { level: "1" });
  const [early, hash] = await page.evaluate(() => [history.state, location.hash]);
  await playFarAway(user);
  // A browser may reload such an address with its state, or with none.
  for (const state of [early, null]) {
    await page.evaluate(([state, hash]) => history.replaceState(state, "", hash), [state, hash]);
    await user.reload();
    await awaitTurn(user, 2);
  }
});

scenario("Start hands the keyboard to the board, and Hint keeps it", async (user, page) => {
  await user.visit();
  await user.keys("p");
  await page.locator("#play-opening").focus();
  await user.keys("Tab Enter");
  await user.seesOnBoard(".cursor", "h8");
  await user.keys("Enter");
  await awaitTurn(user, 2);
  await page.getByRole("button", { name: "Hint" }).focus();
  await user.keys("Enter");
  await user.sees(/^Hint: /);
  assert.equal(await page.locator(":focus").textContent(), "Hint");
});

scenario(
  "on a phone an opening's buttons come into view, and the status says what is due",
  async (user, page) => {
    await user.visit();
    await start(user, { opening: "soosyrv-8", side: "white", level: "1" });
    await awaitTurn(user, 3);
    await page.evaluate(() => scrollTo(0, 0));
    await user.click("a1");
    await user.sees("White to declare", "#status");
    await user.settled();
    const { y, height } = await page.locator("#play-result .decision").boundingBox();
    assert.ok(y + height < 740);
  },
  { only: "server", viewport: { width: 360, height: 740 } },
);

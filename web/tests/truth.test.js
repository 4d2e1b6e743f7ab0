// The page shows nothing that is not so.

import assert from "node:assert/strict";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { scenario } from "./browser.js";
import { review } from "./games.js";

scenario("a better move on the board takes the place of the mistake", async (user, page) => {
  await review(user);
  const better = await page.locator("#board .holds").first().getAttribute("data-point");
  await user.click(better);
  await user.seesOnBoard(".stone.black", `d5 e5 f5 g5 ${better}`);
});

scenario("a search names its position while another is shown", async (user, page) => {
  await user.visit("#v=1&moves=h8i9i7g9j7k7");
  await page.locator("#solve-time").selectOption("300");
  await page.getByLabel("Shortest").check();
  await user.press("Solve");
  await user.sees("Looking for a quicker win");
  await user.press("To the start");
  await user.sees("Searching the position after 6. k7");
  assert.doesNotMatch(await page.locator("#panel-solve").innerText(), /wins|Proved/);
});

scenario("fours that only put a threat off do not hold", async (user, page) => {
  await user.visit("#v=1&black=f8g8h8f4g4h4a15&white=b15c15d15&to_move=white");
  await user.openTab("Defend");
  await page.locator("#defend-mode").selectOption("VCF");
  await user.press("Find defences");
  await user.sees("No move stops it. Fours only put it off.");
  await user.seesOnBoard(".delays", "e15 f15");
});

scenario("a review goes with the moves that are deleted", async (user, page) => {
  await review(user);
  await user.keys("Home ArrowRight ArrowRight");
  await user.press("Delete from this move");
  await user.click("a9 d5");
  assert.equal(await page.locator(".timeline").count(), 0);
});

scenario(
  "without the server a five is not known, and then it wins",
  async (user) => {
    await user.visit("#v=1&moves=h8a1i8a3j8a5k8a7");
    await user.host.stop();
    await user.click("l8");
    await user.sees("Not known", "#status");
    await user.host.start();
    await user.sees("Black wins", "#status");
  },
  { only: "server" },
);

scenario("a proof that goren has lost is made again", async (user) => {
  await user.visit("#v=1&black=f8g8h9h10&white=o1o15");
  await user.press("Solve");
  await user.sees(/Black wins (with)?in/);
  await user.host.stop();
  await user.host.start();
  if (user.host.name === "site") await user.reload();
  await user.press("Try to defend against it");
  await user.sees("Black wins against any reply");
});

scenario("a folder, and a file that has changed, are named as the cause", async (user, page) => {
  const folder = await mkdtemp(join(tmpdir(), "goren-"));
  await user.visit();
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files: [folder], dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"]) {
    await session.send("Input.dispatchDragEvent", { type, x: 200, y: 200, data });
  }
  await user.sees("It may be a folder");
  const file = join(folder, "game.txt");
  await writeFile(file, "h8 t20");
  await page.locator("#file").setInputFiles(file);
  await user.sees("Try “Board size” below");
  await rm(folder, { recursive: true });
  await page.locator("#read").click();
  await user.sees("have changed since it was chosen");
});

scenario("pasted moves take neither the last size nor cancelled options", async (user, page) => {
  await user.visit("#v=1&size=9");
  await user.press("Open");
  await page.getByText("If it is misread").click();
  await page.locator("#read-rows").selectOption("true");
  await user.press("Close");
  await user.paste("a1 b2");
  await page.waitForURL(/size=15&moves=a1b2$/);
});

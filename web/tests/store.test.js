// What the browser keeps.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { scenario } from "./browser.js";

const fixture = (name) => readFileSync(new URL(`fixtures/${name}`, import.meta.url), "utf8");

/** Fills the browser's store as a page of that version left it. */
async function restoreStore({ page, host }, version) {
  await page.goto(`${host.address}icon.svg`);
  await page.evaluate(
    async ({ tables, version }) => {
      const request = indexedDB.open("goren", version);
      request.onupgradeneeded = () => {
        for (const [name, rows] of Object.entries(tables)) {
          const table = request.result.createObjectStore(name);
          for (const [key, value] of Object.entries(rows)) {
            table.put(name === "files" ? new TextEncoder().encode(value).buffer : value, key);
          }
        }
      };
      await new Promise((resolve) => request.addEventListener("success", resolve));
      request.result.close();
    },
    { tables: JSON.parse(fixture(`store-v${version}.json`)), version },
  );
}

scenario("a study outlives a crash of its tab", async (user, page) => {
  await user.visit();
  await user.click("h8 i9");
  await page.getByLabel("Comment").pressSequentially("Indirect.");
  await user.settled();
  const crashed = page.waitForEvent("crash");
  (await page.context().newCDPSession(page)).send("Page.crash").catch(() => {});
  await crashed;
  const again = await user.anotherTab();
  await again.seesOnBoard(".stone", "h8 i9");
  assert.equal(await again.page.getByLabel("Comment").inputValue(), "Indirect.");
});

scenario("two tabs that change one study both keep their work", async (user) => {
  await user.visit();
  await user.click("h8");
  const other = await user.anotherTab();
  await other.click("a1");
  await user.click("b2");
  await user.sees("yours is saved as a copy");
  await user.press("Open");
  await user.sees("h8 b2", "#recent");
  await user.press(/^h8 a1/);
  await user.seesOnBoard(".stone", "h8 a1");
});

scenario("a full store says so until there is room", async (user, page) => {
  await user.visit();
  const makeRoom = await user.fillStore();
  await user.click("h8");
  await user.sees("the browser’s storage is full");
  await user.seesOnBoard(".stone", "h8");
  await makeRoom();
  await user.click("i9");
  assert.equal(await page.locator("#unsaved").innerText(), "");
});

scenario("a store of version 1 opens whole", async (user, page) => {
  await restoreStore(user, 1);
  await user.visit();
  const { recent, studies } = JSON.parse(fixture("store-v1.json"));
  assert.deepEqual(await user.stored(), { recent, studies });
  await user.press("Open");
  await user.press(/^Ann/);
  await user.sees("Black wins in 1 ply");
  assert.equal(await page.getByLabel("Comment").inputValue(), "Now a five.");
  assert.match((await user.exported()).text, /turned a forced win into a loss/);
  await user.press("Open");
  await user.press(/^large\.sgf/);
  await user.click("m15 m13 m11");
  await user.seesOnBoard(".branch", "a9 d9 g9 j9 m9");
  assert.equal((await user.exported()).text.match(/;[BW]\[/g).length, 3905);
});

scenario(
  "a full store of version 1 opens, and is changed once there is room",
  async (user, page) => {
    await restoreStore(user, 1);
    const makeRoom = await user.fillStore();
    await user.visit();
    await user.sees("Ann", "#about");
    await makeRoom();
    await user.keys("Home");
    await user.click("b2");
    const rows = Object.values((await user.stored()).recent);
    assert.deepEqual([rows.length, await page.locator("#unsaved").innerText()], [2, ""]);
  },
);

scenario("a store of version 2 opens whole", async (user, page) => {
  await restoreStore(user, 2);
  await user.visit();
  await user.sees("My opening", "#about");
  assert.equal(await page.getByLabel("Comment").inputValue(), "Indirect.");
  await user.press("Open");
  await page.getByText("Removed studies").click();
  await user.press("Restore a1");
  await user.press(/^a1/);
  await user.seesOnBoard(".stone", "a1");
});

scenario("what the released page kept for a tab is taken over", async (user, page) => {
  await page.goto(`${user.host.address}icon.svg`);
  await page.evaluate(
    (text) => sessionStorage.setItem("goren.studies.1", text),
    fixture("session-v1.json"),
  );
  await user.visit();
  assert.match((await user.exported()).text, /\(;W\[ig\]\)\s*\(;W\[hg\]\s*C\[Direct\.\]\)/);
});

scenario(
  "the site opens and solves without its host",
  async (user, page) => {
    await user.visit("#v=1&moves=g8a1h8a3i8a5");
    await page.waitForFunction(() => navigator.serviceWorker.controller);
    await user.host.stop();
    await user.reload();
    await user.press("Solve");
    await user.sees("Black wins in 3 plies");
  },
  { only: "site" },
);

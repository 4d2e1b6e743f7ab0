// Starts both hosts and Chromium for a file of tests, and uses the page as a person would.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { after, before, test } from "node:test";
import { chromium } from "playwright-core";
import { findBrowser, hosts } from "./hosts.js";

let browser;

before(async () => {
  for (const host of hosts) await host.start();
  const args = ["--disable-gpu", "--disable-quic", "--disable-background-networking"];
  browser = await chromium.launch({ executablePath: findBrowser("CHROMIUM", "chromium"), args });
});

after(async () => {
  for (const host of hosts) await host.stop();
  await browser?.close();
});

export class User {
  constructor(page, host) {
    this.page = page;
    this.host = host;
  }

  async visit(link = "") {
    await this.page.goto(this.host.address + link);
    await this.settled();
  }

  async reload() {
    await this.page.reload();
    await this.settled();
  }

  async anotherTab(link = "") {
    const other = new User(await this.page.context().newPage(), this.host);
    await other.visit(link);
    return other;
  }

  /** Leaves the browser's store no room. Gives what makes room again. */
  async fillStore() {
    const session = await this.page.context().newCDPSession(this.page);
    const { origin } = new URL(this.page.url());
    await session.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 1 });
    return () => session.send("Storage.overrideQuotaForOrigin", { origin });
  }

  /** The rows of the browser's store by their keys, without the files. */
  stored() {
    return this.page.evaluate(async () => {
      const result = (request) =>
        new Promise((resolve) =>
          request.addEventListener("success", () => resolve(request.result)),
        );
      const database = await result(indexedDB.open("goren"));
      const tables = {};
      for (const name of ["recent", "studies"]) {
        const table = database.transaction(name).objectStore(name);
        const [keys, rows] = await Promise.all([table.getAllKeys(), table.getAll()].map(result));
        tables[name] = Object.fromEntries(keys.map((key, index) => [key, rows[index]]));
      }
      database.close();
      return tables;
    });
  }

  /** Waits until the page has done all that it was asked, searches aside. */
  settled() {
    return this.page.evaluate(async () => (await import("./js/app.js")).queue(() => {}));
  }

  async keys(keys) {
    for (const key of keys.split(" ")) await this.page.keyboard.press(key);
    await this.settled();
  }

  async paste(text) {
    await this.page.evaluate((text) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", text);
      document.body.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
    }, text);
    await this.settled();
  }

  /** The exported file's name, text and bytes. */
  async exported(format = "SGF") {
    await this.press("Export");
    const [download] = await Promise.all([
      this.page.waitForEvent("download"),
      this.press(new RegExp(`^${format}`)),
    ]);
    await this.keys("Escape");
    const bytes = await readFile(await download.path());
    return { name: download.suggestedFilename(), text: String(bytes), bytes };
  }

  /**
   * Where a point is on the screen, by the coordinates drawn beside the board.
   * @param {string} point
   */
  async find(point) {
    const box = async (/** @type {string} */ label) =>
      (await this.page.locator("#layer-grid").getByText(label, { exact: true }).boundingBox()) ??
      assert.fail(`the board has no ${label}`);
    const [column, row] = [await box(point.slice(0, 1)), await box(point.slice(1))];
    return /** @type {const} */ ([column.x + column.width / 2, row.y + row.height / 2]);
  }

  /** @param {string} points separated by spaces */
  async click(points) {
    for (const point of points.split(" ")) await this.page.mouse.click(...(await this.find(point)));
    await this.settled();
  }

  /** @param {string | RegExp} name */
  async press(name) {
    await this.page.getByRole("button", { name, exact: true }).click();
    await this.settled();
  }

  /** @param {string} name */
  async openTab(name) {
    await this.page.getByRole("tab", { name }).click();
    await this.settled();
  }

  /** @param {string | RegExp} text */
  sees(text, within = "body") {
    return this.page.locator(within).getByText(text).filter({ visible: true }).first().waitFor();
  }

  /**
   * Waits until the board's shapes of one kind are on these points and no others.
   * @param {string} kind a selector such as `.stone.black`
   * @param {string} points separated by spaces
   */
  async seesOnBoard(kind, points) {
    const wanted = points.split(" ").sort().join(" ");
    let found = "";
    for (let tries = 0; tries < 500; tries++) {
      found = await this.page.locator(`#board ${kind}`).evaluateAll((shapes) =>
        shapes
          .map((shape) => shape.getAttribute("data-point"))
          .sort()
          .join(" "),
      );
      if (found === wanted) return;
      await this.page.waitForTimeout(20);
    }
    assert.equal(found, wanted, kind);
  }

  /**
   * @param {string} name
   * @param {string} text
   */
  async upload(name, text) {
    await this.press("Open");
    const chooser = this.page.waitForEvent("filechooser");
    await this.press(/Choose a file/);
    await (await chooser).setFiles({ name, mimeType: "text/plain", buffer: Buffer.from(text) });
    await this.settled();
  }

  /** How many searches the server is running. */
  searches() {
    return this.page.evaluate(async () => (await (await fetch("api/info")).json()).searches);
  }
}

/**
 * A test on each host, or on the one that `device.only` names, in a fresh browser profile. It fails
 * too if the page throws, or asks for anything that is not goren's.
 */
export function scenario(name, story, { only, ...device } = {}) {
  for (const host of hosts.filter((host) => host.name === (only ?? host.name))) {
    test(`${name} (${host.name})`, async () => {
      const context = await browser.newContext({ locale: "en-GB", ...device });
      context.setDefaultTimeout(Number(process.env.PATIENCE_MS ?? 60_000));
      const page = await context.newPage();
      const troubles = [];
      const isOurs = (url) => url.startsWith(host.address) || url.startsWith("blob:");
      page.on("pageerror", (error) => troubles.push(error.message));
      page.on("request", (request) => isOurs(request.url()) || troubles.push(request.url()));
      try {
        await story(new User(page, host), page);
      } finally {
        await context.close();
        if (!host.process && !host.server) await host.start();
        assert.deepEqual(troubles, []);
      }
    });
  }
}

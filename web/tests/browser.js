// Starts goren and Chromium for a file of tests, and uses the page as a person would.

/** @import { Browser, BrowserContextOptions, Page } from "playwright-core" */
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { after, before, test } from "node:test";
import { fileURLToPath } from "node:url";
import { chromium } from "playwright-core";

const project = fileURLToPath(new URL("../..", import.meta.url));
const target = resolve(project, process.env.CARGO_TARGET_DIR ?? "target");

/** @type {Browser} */
let browser;
/** @type {import("node:child_process").ChildProcessWithoutNullStreams} */
let server;
let address = "";

function findChromium() {
  const onPath = (process.env.PATH ?? "").split(delimiter).map((dir) => join(dir, "chromium"));
  return process.env.CHROMIUM ?? onPath.find(existsSync) ?? assert.fail("no chromium on PATH");
}

before(async () => {
  server = spawn(join(target, "debug", "goren"), ["serve", "--port", "0", "--threads", "1"]);
  const [greeting] = await once(server.stdout, "data");
  address = String(greeting).match(/http\S+/)?.[0] ?? assert.fail(String(greeting));
  const args = ["--disable-gpu", "--disable-quic", "--disable-background-networking"];
  browser = await chromium.launch({ executablePath: findChromium(), args });
});

after(async () => {
  server.kill();
  await browser?.close();
});

export class User {
  /** @param {Page} page */
  constructor(page) {
    this.page = page;
  }

  async visit(link = "") {
    await this.page.goto(address + link);
    await this.page.waitForURL(/#./);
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
  }

  /** @param {string | RegExp} name */
  press(name) {
    return this.page.getByRole("button", { name, exact: true }).click();
  }

  /** @param {string} name */
  openTab(name) {
    return this.page.getByRole("tab", { name }).click();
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
  }

  /** How many searches the server is running. */
  searches() {
    return this.page.evaluate(async () => (await (await fetch("api/info")).json()).searches);
  }
}

/**
 * A test in a fresh browser profile. It fails too if the page throws, or asks for anything that
 * is not goren's.
 * @param {string} name
 * @param {(user: User, page: Page) => Promise<void>} story
 * @param {BrowserContextOptions} device
 */
export function scenario(name, story, device = {}) {
  test(name, async () => {
    const context = await browser.newContext({ locale: "en-GB", ...device });
    const page = await context.newPage();
    /** @type {string[]} */
    const troubles = [];
    page.on("pageerror", (error) => troubles.push(error.message));
    page.on(
      "request",
      (request) => request.url().includes(address) || troubles.push(request.url()),
    );
    try {
      await story(new User(page), page);
    } finally {
      await context.close();
      assert.deepEqual(troubles, []);
    }
  });
}

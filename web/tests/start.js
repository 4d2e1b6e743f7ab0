// A benchmark: a first visit to the static site at 10 Mbit/s, with 40 ms for each request.
//
//   SITE=DIR node web/tests/start.js

import { chromium } from "playwright-core";
import { findBrowser, Site } from "./hosts.js";

const LINE = { offline: false, latency: 40, downloadThroughput: 1.25e6, uploadThroughput: 1.25e6 };
const VISITS = 5;

/** In the page: clicks the board as soon as it is shown, and notes the time of the stone. */
function clickAtOnce() {
  const look = () => {
    if (document.querySelector("#board .stone")) {
      window.firstStone = performance.now();
      return;
    }
    const board = document.querySelector("#loading[hidden]") && document.querySelector("#board");
    if (board && !window.hasClicked) {
      const { x, y, width, height } = board.getBoundingClientRect();
      window.hasClicked = true;
      window.clickAt(x + width / 2, y + height / 2);
    }
    setTimeout(look, 10);
  };
  look();
}

/** In the page: the longest that its thread is busy at a stretch, in the next five seconds. */
async function longestPause() {
  let longest = 0;
  for (const end = performance.now() + 5000; performance.now() < end; ) {
    const before = performance.now();
    await new Promise((resolve) => setTimeout(resolve));
    longest = Math.max(longest, performance.now() - before);
  }
  return longest;
}

async function visit(browser, host) {
  const page = await browser.newPage({ locale: "en-GB" });
  const session = await page.context().newCDPSession(page);
  await session.send("Network.enable");
  await session.send("Network.emulateNetworkConditions", LINE);
  await page.exposeFunction("clickAt", (x, y) => page.mouse.click(x, y));
  await page.addInitScript(clickAtOnce);
  await page.goto(`${host.address}#v=1&rule=caro`);
  const stone = await (await page.waitForFunction(() => window.firstStone)).jsonValue();
  await page.click("#solve-run");
  await page.getByText("Trying").first().waitFor();
  const thinking = await page.evaluate(() => performance.now());
  const pause = await page.evaluate(longestPause);
  await page.close();
  return { stone, thinking, pause };
}

const browser = await chromium.launch({ executablePath: findBrowser("CHROMIUM", "chromium") });
for (const gzips of [true, false]) {
  const host = new Site({ gzips });
  await host.start();
  // The first visit has the host pack its files.
  await visit(browser, host);
  const visits = [];
  while (visits.length < VISITS) visits.push(await visit(browser, host));
  const sorted = (key) => visits.map((times) => Math.round(times[key])).sort((a, b) => a - b);
  console.log(gzips ? "A host that gzips, in ms:" : "A host that does not, in ms:");
  console.log(`  the first stone: ${sorted("stone").join(", ")}`);
  console.log(`  the first search's first report: ${sorted("thinking").join(", ")}`);
  console.log(`  the page's longest pause while it searches: ${sorted("pause").join(", ")}`);
  await host.stop();
}
await browser.close();

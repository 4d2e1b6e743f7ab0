// How much of the static site must arrive. start.js measures the time that it takes.

import assert from "node:assert/strict";
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { scenario } from "./browser.js";
import { hosts, siteFolder } from "./hosts.js";

/** One second at 10 Mbit/s from a host that does not gzip. The other two are for the round trips. */
const MOST_BEFORE_THE_FIRST_MOVE = 1_250_000;
const MOST_GZIPPED = 11_250_000;
const SOLVER = "package/solver/goren_bg.wasm";

const read = (file) => readFileSync(join(siteFolder, file));
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

scenario(
  "the board is played on while the solver loads, and a search waits for it",
  async (user, page) => {
    const fetched = new Set();
    page.on("request", (request) => fetched.add(request.url().slice(user.host.address.length)));
    const held = new Promise((resolve) => page.route(`**/${SOLVER}`, resolve));

    await user.visit("#v=1&rule=renju&moves=f8a1g8a3h9a5");
    await user.click("h10 a7");
    await user.seesOnBoard(".stone.black", "f8 g8 h9 h10");
    await user.sees("double three");

    fetched.delete(SOLVER);
    const bytes = sum([...fetched].map((file) => read(file || "index.html").length));
    assert.ok(fetched.has("package/referee/goren_bg.wasm"));
    assert.ok(bytes <= MOST_BEFORE_THE_FIRST_MOVE, `the first move needs ${bytes} bytes`);

    await user.click("e8 o15");
    await user.press("Solve");
    await (await held).continue();
    await user.sees(/Black wins (with)?in/);
  },
  { serviceWorkers: "block", only: "site" },
);

const skip = !hosts.some((host) => host.name === "site");
test("the whole site is under 12 MB gzipped", { skip }, () => {
  const names = readdirSync(siteFolder, { recursive: true });
  const files = names.filter((name) => statSync(join(siteFolder, name)).isFile());
  assert.ok(files.includes(SOLVER));
  const bytes = sum(files.map((file) => gzipSync(read(file)).length));
  assert.ok(bytes < MOST_GZIPPED, `it has ${bytes} bytes`);
});

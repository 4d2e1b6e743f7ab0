// The JavaScript package, packed and installed as a game site would have it.

import assert from "node:assert/strict";
import { copyFile, readFile } from "node:fs/promises";
import { join } from "node:path";
import { after, test } from "node:test";
import { chromium } from "playwright-core";
import { project as checkout, findBrowser, goren as program, Site } from "./hosts.js";
import { examplesIn, Project, scriptOf } from "./installed.js";

const project = new Project();
after(() => project.remove());
const globalsBefore = Object.getOwnPropertyNames(globalThis);
const { load, GorenError } = await project.install();
const goren = await load();

const MANUAL = join(checkout, "docs/javascript.md");
const WIN_IN_THREE = "g8 a1 h8 a3 i8 a5";
/** Nothing decides it, so only its limits end a search. */
const UNDECIDED = { rule: "caro" };
const tool = (name) => join(checkout, "web/node_modules/.bin", name);

for (const path of [MANUAL, project.path("node_modules/goren/README.md")]) {
  test(`the examples of ${path.split("/").at(-1)} run as they are written`, async () => {
    const claims = (await readFile(path, "utf8")).split("// =>").length - 1;
    await project.write("examples.js", scriptOf(await examplesIn(path)));
    assert.ok(claims > 0);
    assert.match(await project.run("node", "examples.js"), new RegExp(`checked ${claims}\n$`));
  });
}

test("it has the program's version, and the licence", async () => {
  const read = (path) => readFile(path, "utf8");
  const { version } = JSON.parse(await read(project.path("node_modules/goren/package.json")));
  assert.ok((await read(join(checkout, "Cargo.toml"))).includes(`\nversion = "${version}"`));
  assert.match(await read(project.path("node_modules/goren/LICENSE")), /^MIT License/);
});

test("a user's TypeScript is checked, for a browser and for Node", async () => {
  await copyFile(join(checkout, "web/tests/fixtures/user.ts"), project.path("user.ts"));
  const strict = ["user.ts", "--noEmit", "--strict", "--target", "es2022"];
  const types = ["--types", "node", "--typeRoots", join(checkout, "web/node_modules/@types")];
  await project.run(tool("tsc"), ...strict, "--module", "preserve");
  await project.run(tool("tsc"), ...strict, "--module", "nodenext", "--lib", "es2022", ...types);
});

test("an illegal move names its cause, and changes nothing", () => {
  const game = goren.game({ rule: "renju", moves: "f8a1g8a3h9a5h10a7" });
  const before = { ...game };
  for (const [move, code, message] of [
    ["h8", "double-three", /h8 is forbidden for Black/],
    ["F8", "occupied", /f8 is taken/],
    ["p1", "off-board", /p1 is off the 15x15 board/],
    ["i9 j9", "not-a-move", /i9 j9/],
    ["", "not-a-move", /such as h8/],
    [[7, 7], "not-a-move", /a move is a string/],
    [undefined, "not-a-move", /a move is a string/],
  ]) {
    assert.throws(() => game.play(move), GorenError);
    assert.throws(() => game.play(move), { code, message });
    assert.deepEqual({ ...game }, before);
  }
});

test("a game ends, is taken back, and leaves the values that it gave as they were", () => {
  const game = goren.game({ size: 9, moves: "a1 a2 b1 b2 c1 c2 d1 d2" });
  const { moves } = game;
  game.play("E1");
  assert.deepEqual([game.outcome.winner, game.outcome.at, game.legalPoints], ["black", 9, []]);
  assert.throws(() => game.play("e2"), { code: "game-over" });
  assert.equal(moves.length, 8);
  assert.throws(() => game.moves.pop(), TypeError);
  assert.equal(program(["judge"], JSON.stringify(game))[0].result, "black");

  assert.equal(game.undo(), "e1");
  assert.deepEqual([game.outcome, game.toMove, game.legalPoints.length], [null, "black", 73]);
  for (const move of ["pass", "pass"]) game.play(move);
  assert.deepEqual([game.outcome.result, game.outcome.winner], ["draw", null]);
  assert.equal(goren.game().undo(), null);
});

test("a game that White begins is copied whole, and works behind a proxy", async () => {
  const game = new Proxy(goren.game({ to_move: "white" }), {});
  game.play("h8");
  assert.deepEqual(goren.game(JSON.parse(JSON.stringify(game))).stones, { h8: "white" });
  assert.equal((await goren.solve(game, { nodes: 1 })).to_move, "black");
});

test("a start that is unclear or illegal is refused", () => {
  for (const [start, message] of [
    [{ rules: "renju" }, /no key "rules"; use rule,/],
    [{ rule: "go" }, /"go" is not a rule/],
    [{ size: 99 }, /99/],
    [{ size: Number.NaN }, /size is NaN/],
    [{ moves: "h8 i9 h8" }, /move 3: h8 is taken/],
    [{ moves: "h8 9" }, /move 2: "9"/],
    [{ moves: ["h8"], to_move: "white" }, /before the moves or after/],
    [{ black: ["h8"], white: ["h8"] }, /two stones stand on h8/],
    ["h8i9", /takes an object/],
    [structuredClone(goren.game()), /no key/],
  ]) {
    assert.throws(() => goren.game(start), { name: "GorenError", message });
  }
});

test("an option that would not be obeyed is refused", async () => {
  const game = goren.game();
  for (const [call, message] of [
    [() => goren.solve(game, { tiem: 1 }), /solve has no key "tiem"/],
    [() => goren.solve(game, { time_ms: 1 }), /no key "time_ms"/],
    [() => goren.solve(game, { rule: "renju" }), /no key "rule"/],
    [() => goren.solve(game, { time: Infinity }), /time is Infinity/],
    [() => goren.solve(game, { time: -1 }), /time is not understood/],
    [() => goren.solve(game, { shouldStop: true }), /must be a function/],
    [() => goren.solve(game, 1), /takes an object/],
    [() => goren.solve(), /takes an object/],
    [() => goren.moves(game, { level: 1 }), /no key "level"/],
    [() => goren.choose(game, { level: 9 }), /level/],
    [() => goren.choose({ moves: "pass pass" }), /over/],
    [() => goren.verify(undefined), /certificate: true/],
    [() => goren.verify("h8"), /proof/],
    [() => load({ memory: 0.5 }), /whole number of megabytes/],
    [() => load({ threads: 2 }), /no key "threads"/],
  ]) {
    await assert.rejects(call, { code: "invalid", message });
  }
});

for (const command of ["solve", "moves", "defend", "review"]) {
  test(`${command} answers as the program does`, async () => {
    const steady = (answer) =>
      JSON.stringify(answer, (key, value) => (key === "ms" || key === "source" ? 0 : value));
    const game = goren.game({ rule: "renju", size: 9, moves: "e5 e6 f6 d4 f5" });
    const words = [command, "--threads", "1", "--nodes", "2000", "--time", "0"];
    const [wanted] = program(words, JSON.stringify(game));
    assert.equal(steady(await goren[command](game, { nodes: 2000, time: 0 })), steady(wanted));
  });
}

test("a proof that solve gives is verified in each form, and a changed one fails", async () => {
  const game = goren.game({ moves: WIN_IN_THREE });
  const { certificate } = await goren.solve(game, { mode: "vcf", certificate: true });
  const text = JSON.stringify(certificate);
  for (const proof of [
    certificate,
    text,
    Buffer.from(text),
    new TextEncoder().encode(text).buffer,
  ]) {
    const { valid, winner, position } = await goren.verify(proof);
    assert.deepEqual([valid, winner, position.black], [true, "black", ["g8", "h8", "i8"]]);
  }
  assert.equal((await goren.verify(text.replace('"h8"', '"o15"'))).valid, false);
  const compact = await readFile(join(checkout, "crates/rules/tests/fixtures/proof-v1.gproof"));
  assert.equal((await goren.verify(compact)).valid, true);
});

test("choose takes a five, and varies at a low level unless it has a seed", async () => {
  const five = await goren.choose({ moves: "a1 h8 b1 h10 c1 h12 d1 h14" });
  assert.deepEqual([five.move, five.result], ["e1", "win"]);
  const chosen = async (seed) => {
    const ask = () => goren.choose({ moves: "h8 i9" }, { level: 1, nodes: 100, time: 0, seed });
    const answers = await Promise.all(Array.from({ length: 40 }, ask));
    return new Set(answers.map(({ move }) => move));
  };
  assert.equal((await chosen(7)).size, 1);
  assert.ok((await chosen(undefined)).size > 1);
});

test("a search is of the game as it stood at the call", async () => {
  const game = goren.game({ moves: WIN_IN_THREE });
  const solving = goren.solve(game, { mode: "vcf" });
  const reviewing = goren.review(game, { nodes: 100, onProgress: () => game.undo() });
  game.undo();
  assert.equal((await solving).result, "win");
  assert.equal((await reviewing).notes.length, 6);
  assert.deepEqual(game.moves, []);
});

test("a search reports, is stopped, and passes on what a callback throws", async () => {
  let nodes = 0;
  const onProgress = (progress) => ({ nodes } = progress);
  const stopped = await goren.solve(UNDECIDED, {
    time: 0,
    onProgress,
    shouldStop: () => nodes > 0,
  });
  assert.equal(stopped.result, "unknown");
  assert.ok(stopped.nodes >= nodes && nodes > 0);

  const mine = new Error("mine");
  for (const callback of ["onProgress", "shouldStop"]) {
    const solving = goren.solve(UNDECIDED, { time: 0, [callback]: () => assert.fail(mine) });
    await assert.rejects(solving, (error) => error === mine);
  }
  assert.equal((await goren.solve({ moves: WIN_IN_THREE }, { mode: "vcf" })).result, "win");
});

test("two loads take each other's games, and neither leaves a global", async () => {
  const other = await load({ memory: 16 });
  const game = goren.game({ moves: WIN_IN_THREE });
  const answers = await Promise.all([other, goren].map((one) => one.solve(game, { mode: "vcf" })));
  for (const { result } of answers) assert.equal(result, "win");
  assert.deepEqual(Object.getOwnPropertyNames(globalThis), globalsBefore);
});

test("a solver that did not load is tried again, and the referee does without it", async () => {
  const moved = project.path("moved.wasm");
  const other = await load({ solver: moved });
  const game = other.game({ moves: WIN_IN_THREE });
  await assert.rejects(other.prepare(), { code: "not-loaded", message: /moved\.wasm/ });
  await assert.rejects(other.solve(game), { code: "not-loaded" });
  await copyFile(project.path("node_modules/goren/solver/goren_bg.wasm"), moved);
  assert.equal((await other.solve(game, { mode: "vcf" })).result, "win");
});

test("a crash for lack of memory costs only that call", async () => {
  await project.write(
    "crash.js",
    `import { load } from "goren";
    const goren = await load({ memory: 16 });
    const game = goren.game({ moves: "${WIN_IN_THREE}" });
    const crashing = goren.verify(new Uint8Array(200 << 20)).catch((error) => error.code);
    const waiting = goren.solve(game, { mode: "vcf" });
    const [code, { result }] = await Promise.all([crashing, waiting]);
    console.log(code, result, game.undo());`,
  );
  const printed = await project.run("node", "--wasm-max-mem-pages=2048", "crash.js");
  assert.equal(printed, "crashed win a5\n");
});

/** What the page in `folder` shows once goren has answered h8. */
async function visit(context, folder) {
  const host = new Site({ folder });
  await host.start();
  context.after(() => host.stop());
  const browser = await chromium.launch({ executablePath: findBrowser("CHROMIUM", "chromium") });
  context.after(() => browser.close());
  const page = await browser.newPage();
  const failed = new Promise((_, reject) => page.on("pageerror", reject));
  await page.goto(host.address);
  await Promise.race([page.getByText("h8").waitFor({ timeout: 120_000 }), failed]);
  return page.textContent("body");
}

async function writeRecipe(specifier) {
  for (const { file, code } of await examplesIn(MANUAL)) {
    if (file) await project.write(file, code.replace('"goren"', `"${specifier}"`));
  }
  await project.write(
    "index.html",
    '<!doctype html><script type="module" src="./main.js"></script>',
  );
}

test("the manual's worker answers a move in a browser, with no bundler", async (context) => {
  await writeRecipe("./node_modules/goren/browser.js");
  assert.match(await visit(context, project.folder), /^h8 [a-o]\d+$/);
});

test("the manual's worker answers a move in a browser, behind Vite", async (context) => {
  await writeRecipe("goren");
  // Older targets refuse an await at the top level, and so does this format.
  await project.run(tool("rolldown"), "main.js", "think.js", "--format", "cjs", "--dir", "old");
  await project.run(tool("vite"), "build", "--base", "./");
  assert.match(await visit(context, project.path("dist")), /^h8 [a-o]\d+$/);
});

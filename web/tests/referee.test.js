// The small module of WebAssembly against the large one, whose routes are those of the server.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { packageFolder } from "./hosts.js";

const imported = (file) => import(pathToFileURL(join(packageFolder, file)));
const compile = (name) =>
  WebAssembly.compile(readFileSync(join(packageFolder, name, "goren_bg.wasm")));

const { startReferee } = await imported("referee.js");
const { Solver } = await imported("solver.js");
const { load } = await imported("node.js");
const referee = await startReferee(await compile("referee"));
const solver = new Solver(() => compile("solver"));
const goren = await load();

async function judgedByRoute(position) {
  const bytes = await solver.answer({
    route: "judge",
    body: Buffer.from(JSON.stringify(position)),
  });
  const { source: _, index: __, ...judged } = JSON.parse(Buffer.from(bytes));
  return judged;
}

let seed = 1;
function below(count) {
  seed = (seed * 48271) % 2147483647;
  return seed % count;
}
const oneOf = (choices) => choices[below(choices.length)];

/** Crowded in the middle, so that rows, fouls and named openings come about. */
function randomPosition() {
  const size = oneOf([5, 7, 15, 15, 20]);
  const span = Math.min(size, 7);
  const place = () => ((size - span) >> 1) + below(span);
  const point = () => `${String.fromCharCode(97 + place())}${place() + 1}`;
  const points = [...new Set(Array.from({ length: below(80) }, point))];
  const rule = oneOf(["renju", "renju", "renju", "standard", "caro", "caro-overline", undefined]);
  const stones = { black: points.splice(0, below(5)), white: points.splice(0, below(5)) };
  const start = oneOf([{}, {}, { ...stones, to_move: oneOf(["black", "white"]) }]);
  const slip = () => oneOf(["pass", point()]);
  const opening = size === 15 && !start.black && below(4) === 0 ? ["h8", "h9"] : [];
  const moves = [...opening, ...points.map((move) => (below(12) === 0 ? slip() : move))];
  return { rule, size, ...start, moves };
}

test("the referee judges as the route does", async () => {
  const seen = new Set();
  for (let round = 0; round < 2000; round++) {
    const position = randomPosition();
    const judged = await judgedByRoute(position);
    assert.deepEqual(JSON.parse(referee.judge(JSON.stringify(position))), judged);
    for (const word of [...Object.keys(judged), judged.reason]) seen.add(word);
  }
  const wanted = "foul_lines opening_in_chinese rule_assumed row occupied passes double-three";
  for (const word of wanted.split(" ")) assert.ok(seen.has(word), `no game had ${word}`);
});

test("a game takes the moves that the route does not score as a fault", async () => {
  const FAULTS = ["occupied", "overline", "double-four", "double-three"];
  for (let round = 0; round < 100; round++) {
    const { moves, ...start } = randomPosition();
    const game = goren.game(start);
    for (const move of moves) {
      if (game.outcome) break;
      const before = { ...game };
      const judged = await judgedByRoute({ ...game.toJSON(), moves: [...game.moves, move] });
      const isLegal = !FAULTS.includes(judged.reason);
      assert.equal(game.legalPoints.includes(move) || move === "pass", isLegal);
      if (isLegal) {
        game.play(move);
        assert.equal(game.outcome?.result ?? "unfinished", judged.result);
        assert.deepEqual(game.forbidden, judged.forbidden ?? {});
        const copy = goren.game(game);
        assert.equal(copy.undo(), move);
        assert.deepEqual({ ...copy }, before);
      } else {
        assert.throws(() => game.play(move), { code: judged.reason });
        assert.deepEqual({ ...game }, before);
      }
    }
  }
});

// Puts one question to the WebAssembly of a site that web/build has written, for the test of all
// front ends (python/tests/test_fronts.py).
//
//     node ask.js SITE ROUTE < question.json

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [site, route] = process.argv.slice(2);
const { Solver } = await import(pathToFileURL(join(site, "package/solver.js")));
const bytes = readFileSync(join(site, "package/solver/goren_bg.wasm"));
const solver = new Solver(() => WebAssembly.compile(bytes));
process.stdout.write(await solver.answer({ route, body: readFileSync(0), id: 1 }));

// Puts one question to the WebAssembly of a site that web/build has written, for the test of all
// front ends (python/tests/test_fronts.py).
//
//     node ask.js SITE ROUTE < question.json

import { readFileSync } from "node:fs";
import { join } from "node:path";

const [site, route] = process.argv.slice(2);
const read = (name) => readFileSync(join(site, "site", name));

globalThis.host = { isStopped: () => false, progress: () => {} };
// The site has no package.json to say that its scripts are modules.
const goren = await import(`data:text/javascript;base64,${read("goren.js").toString("base64")}`);
goren.initSync({ module: read("goren_bg.wasm") });
process.stdout.write(goren.answer(route, "", readFileSync(0), 1));

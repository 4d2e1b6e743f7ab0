// A project outside the checkout that has installed the packed package, and the examples of its docs.

import { execFile } from "node:child_process";
import { mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { promisify } from "node:util";
import { packageFolder } from "./hosts.js";

export class Project {
  async install() {
    this.folder = await mkdtemp(join(tmpdir(), "goren-user-"));
    await this.write("package.json", '{ "type": "module", "private": true }');
    const alone = ["--offline", "--no-audit", "--no-fund", "--cache", this.path("cache")];
    const [packed] = JSON.parse(await this.run("npm", "pack", packageFolder, "--json", ...alone));
    await this.run("npm", "install", `./${packed.filename}`, ...alone);
    await this.write("entry.js", 'export * from "goren";');
    return import(pathToFileURL(this.path("entry.js")));
  }

  remove() {
    return rm(this.folder, { recursive: true });
  }

  path(...names) {
    return join(this.folder, ...names);
  }

  write(name, text) {
    return writeFile(this.path(name), text);
  }

  /** What the program prints. */
  async run(program, ...words) {
    const running = promisify(execFile)(program, words, { cwd: this.folder });
    const fail = (error) => Promise.reject(new Error(`${error.message}\n${error.stdout}`));
    return (await running.catch(fail)).stdout;
  }
}

/** The blocks of JavaScript in a file of Markdown. One that begins with a file's name is that file. */
export async function examplesIn(path) {
  const blocks = [...(await readFile(path, "utf8")).matchAll(/^```js\n(.*?)^```/gms)];
  return blocks.map(([, code]) => ({ code, file: code.match(/^\/\/ (\w+\.js)\n/)?.[1] }));
}

/** The other blocks as one script, which asserts each `value; // => wanted` and prints their count. */
export function scriptOf(examples) {
  const code = examples.flatMap(({ code, file }) => (file ? [] : [code])).join("\n");
  return [
    'import assert from "node:assert/strict";',
    "let checked = 0;",
    code.replace(/^(.*); \/\/ => (.*)$/gm, "assert.deepEqual($1, $2); checked++;"),
    'console.log("checked", checked);',
  ].join("\n");
}

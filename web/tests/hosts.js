// The two ways in which the page reaches a browser.

import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { delimiter, extname, join, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { gzipSync } from "node:zlib";

export const project = fileURLToPath(new URL("../..", import.meta.url));
const target = resolve(project, process.env.CARGO_TARGET_DIR ?? "target");
const program = process.env.GOREN ?? join(target, "debug", "goren");
/** The two folders that web/build has written. */
export const siteFolder = process.env.SITE ?? join(target, "site");
export const packageFolder = process.env.PACKAGE ?? join(target, "js-package");

/** The browser that the environment names, or the first of `names` on PATH. */
export function findBrowser(variable, ...names) {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const onPath = names.flatMap((name) => folders.map((folder) => join(folder, name)));
  return process.env[variable] ?? onPath.find(existsSync) ?? assert.fail(`no ${names[0]} on PATH`);
}

/** What the program writes, as bytes. */
export const output = (words, input) => execFileSync(program, words, { input, stdio: "pipe" });

/** The JSON answers of the program. */
export function goren(words, input) {
  const options = { input, encoding: "utf8", stdio: "pipe", maxBuffer: 1 << 28 };
  return execFileSync(program, [...words, "--json"], options)
    .trim()
    .split("\n")
    .map(JSON.parse);
}

export class Server {
  name = "server";
  port = "0";

  async start() {
    if (this.process) return;
    this.process = spawn(program, ["serve", "--port", this.port, "--threads", "1"]);
    const [greeting] = await once(this.process.stdout, "data");
    this.address = String(greeting).match(/http\S+/)?.[0] ?? assert.fail(String(greeting));
    this.port = new URL(this.address).port;
  }

  async stop() {
    if (this.process?.kill()) await once(this.process, "exit");
    this.process = null;
  }
}

const TYPES = {
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
  ".html": "text/html",
};
const PATH = "/some/folder/";

/** A plain web host with what web/build has written. It does not even know WebAssembly's type. */
export class Site {
  name = "site";
  port = 0;

  constructor({ folder = siteFolder, gzips = false } = {}) {
    this.folder = folder;
    /** Each file is packed once, as a real host would. */
    this.packed = gzips ? new Map() : null;
  }

  async start() {
    if (this.server) return;
    this.server = createServer(async ({ url }, response) => {
      // As some hosts do.
      if (url === `${PATH}index.html`) return response.writeHead(308, { location: PATH }).end();
      const file = url.slice(PATH.length) || "index.html";
      const path = join(this.folder, file);
      const bytes = url.startsWith(PATH) && (await readFile(path).catch(() => null));
      if (!bytes) return response.writeHead(404).end();
      response.setHeader("content-type", TYPES[extname(file)] ?? "text/plain");
      if (!this.packed) return response.end(bytes);
      if (!this.packed.has(file)) this.packed.set(file, gzipSync(bytes));
      response.setHeader("content-encoding", "gzip").end(this.packed.get(file));
    });
    await once(this.server.listen(this.port, "127.0.0.1"), "listening");
    this.port = this.server.address().port;
    this.address = `http://127.0.0.1:${this.port}${PATH}`;
  }

  async stop() {
    this.server?.close();
    this.server?.closeAllConnections();
    this.server = null;
  }
}

const ALL = [new Server(), new Site()];
const chosen = process.env.HOSTS ? process.env.HOSTS.split(",") : ALL.map((host) => host.name);

/** Both, unless the environment has `HOSTS=server` or `HOSTS=site`. None is started yet. */
export const hosts = chosen.map(
  (name) =>
    ALL.find((host) => host.name === name) ?? assert.fail(`HOSTS is server or site, not ${name}`),
);

// WebKit on a screen of its own, by plain WebDriver. Playwright drives it only in a build of its own.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, rm } from "node:fs/promises";
import { createServer } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { findBrowser } from "./hosts.js";

const PATIENCE_MS = Number(process.env.PATIENCE_MS ?? 120_000);
export const ENTER = "\uE007";

/** Tries until `attempt` no longer throws. */
export async function eventually(attempt) {
  for (const end = Date.now() + PATIENCE_MS; ; await sleep(100)) {
    try {
      return await attempt();
    } catch (error) {
      if (Date.now() > end) throw error;
    }
  }
}

async function freePort() {
  const server = createServer();
  await once(server.listen(0, "127.0.0.1"), "listening");
  const { port } = server.address();
  await once(server.close(), "close");
  return port;
}

export class WebKit {
  /** Each leads a group, so that the browser ends with its driver. */
  processes = [];

  async start() {
    const screen = this.launch("Xvfb", ["-displayfd", "1", "-screen", "0", "1280x1024x24"]);
    const [display] = await Promise.race([
      once(screen.stdout, "data"),
      once(screen, "exit").then(() => assert.fail("Xvfb has ended")),
    ]);
    this.home = await mkdtemp(join(tmpdir(), "goren-webkit-"));
    const port = await freePort();
    this.launch(findBrowser("WEBKIT_DRIVER", "WebKitWebDriver"), [`--port=${port}`], {
      PATH: process.env.PATH,
      HOME: this.home,
      DISPLAY: `:${String(display).trim()}`,
      // Without a graphics card, compositing only takes the cores.
      WEBKIT_DISABLE_COMPOSITING_MODE: "1",
      NO_AT_BRIDGE: "1",
    }).stdout.resume();
    this.address = `http://127.0.0.1:${port}`;
    const session = await eventually(() => this.send("POST", "session", { capabilities: {} }));
    this.address += `/session/${session.sessionId}`;
    await this.send("POST", "window/rect", { width: 1280, height: 1000 });
  }

  launch(program, words, env) {
    const child = spawn(program, words, {
      env,
      detached: true,
      stdio: ["ignore", "pipe", "ignore"],
    });
    this.processes.unshift(child);
    return child;
  }

  async stop() {
    for (const child of this.processes) {
      if (!child.pid || child.exitCode !== null || child.signalCode !== null) continue;
      process.kill(-child.pid);
      await once(child, "exit");
    }
    if (this.home) await rm(this.home, { recursive: true, maxRetries: 5 });
  }

  async send(method, command, body) {
    const request = {
      method,
      body: JSON.stringify(body),
      signal: AbortSignal.timeout(PATIENCE_MS),
    };
    const response = await fetch(`${this.address}/${command}`, request);
    const { value } = await response.json();
    assert.ok(response.ok, `${command}: ${value?.error} ${value?.message}`);
    return value;
  }

  goTo(url) {
    return this.send("POST", "url", { url });
  }

  reload() {
    return this.send("POST", "refresh", {});
  }

  /** Runs a function in the page. */
  run(action, ...args) {
    return this.send("POST", "execute/sync", { script: `return (${action})(...arguments)`, args });
  }

  async element(selector) {
    const found = await this.send("POST", "element", { using: "css selector", value: selector });
    return `element/${Object.values(found)[0]}`;
  }

  async click(selector) {
    await this.send("POST", `${await this.element(selector)}/click`, {});
  }

  async type(selector, text) {
    await this.send("POST", `${await this.element(selector)}/value`, { text });
  }

  async clickAt(x, y) {
    const steps = [
      { type: "pointerMove", x: Math.round(x), y: Math.round(y) },
      { type: "pointerDown", button: 0 },
      { type: "pointerUp", button: 0 },
    ];
    const mouse = { type: "pointer", id: "mouse", actions: steps };
    await this.send("POST", "actions", { actions: [mouse] });
  }

  /** Waits until the page shows `text`. */
  sees(text) {
    return eventually(async () => {
      // biome-ignore lint/performance/useDomNodeTextContent: hidden text must not count
      const shown = await this.run(() => document.body.innerText);
      assert.ok(shown.includes(text), `no "${text}" in: ${shown}`);
    });
  }
}

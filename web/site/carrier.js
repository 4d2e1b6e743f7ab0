// Carries requests to goren in workers, and answers as the server would. web/build puts it in the
// place of ../js/carrier.js.

import { SEARCHES } from "./searches.js";

const LIMITS = { max_time: 3600, max_file_bytes: 128 << 20 };

/** @typedef {{ id: number, progress?: string, bytes?: Uint8Array<ArrayBuffer>, refusal?: string, crash?: string }} Message */

export const hasServer = false;

/** @type {Promise<WebAssembly.Module> | null} */
let compiled = null;
// From the clock, so that a number kept from before a reload names nothing new.
let lastId = Date.now();
/** @type {Map<number, string>} of each search that runs or waits; see worker.js */
const tickets = new Map();

function compile() {
  compiled ??= fetch(new URL("goren_bg.wasm", import.meta.url))
    .then((response) => response.arrayBuffer())
    .then((bytes) => WebAssembly.compile(bytes));
  return compiled.catch((error) => {
    compiled = null;
    throw error;
  });
}

/** A worker, which is replaced if it runs out of memory. */
class Helper {
  /** @type {Map<number, (message: Message) => void>} */
  listeners = new Map();
  /** @type {Worker | null} */
  worker = null;

  async start() {
    const module = await compile();
    if (this.worker) return this.worker;
    this.worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    this.worker.addEventListener("error", () => this.fail("the worker has failed"));
    this.worker.addEventListener("message", (/** @type {MessageEvent<Message>} */ { data }) => {
      if (data.crash) return this.fail(data.crash);
      this.listeners.get(data.id)?.(data);
      if (!data.progress) this.listeners.delete(data.id);
    });
    this.worker.postMessage({ module });
    return this.worker;
  }

  /** @param {string} crash */
  fail(crash) {
    this.worker?.terminate();
    this.worker = null;
    for (const [id, listen] of this.listeners) listen({ id, crash });
    this.listeners.clear();
  }

  /**
   * @param {{ id: number, route: string, query: string, body: ArrayBuffer, ticket?: string }} request
   * @param {(message: Message) => void} listen
   */
  async ask(request, listen) {
    const worker = await this.start();
    this.listeners.set(request.id, listen);
    worker.postMessage(request, [request.body]);
  }
}

// A search keeps its worker busy, and the board must go on working.
const referee = new Helper();
const searchers = { position: new Helper(), study: new Helper() };

/** @param {object} value */
const json = (value, status = 200) => new Response(JSON.stringify(value), { status });

/** @param {number} id */
function stop(id) {
  URL.revokeObjectURL(tickets.get(id) ?? "");
  return tickets.delete(id);
}

/** @param {Message} message */
const refusalIn = ({ refusal, crash }) =>
  refusal ? JSON.parse(refusal) : { status: 507, error: crash };

/**
 * @param {Helper} searcher
 * @param {{ id: number, route: string, query: string, body: ArrayBuffer }} request
 */
function search(searcher, request) {
  const ticket = URL.createObjectURL(new Blob(["go on"], { type: "text/plain" }));
  tickets.set(request.id, ticket);
  /** @param {ReadableStreamDefaultController<string>} lines */
  const start = (lines) => {
    lines.enqueue(`{"search":${request.id}}\n`);
    return searcher.ask({ ...request, ticket }, (message) => {
      if (message.progress) return lines.enqueue(`{"progress":${message.progress}}\n`);
      const answer = message.bytes && `{"answer":${new TextDecoder().decode(message.bytes)}}`;
      lines.enqueue(`${answer ?? JSON.stringify(refusalIn(message))}\n`);
      lines.close();
      stop(request.id);
    });
  };
  return new Response(new ReadableStream({ start }).pipeThrough(new TextEncoderStream()));
}

/** @type {typeof import("../js/carrier.js").carry} */
export async function carry(path, sent, lane) {
  const [route = "", query = ""] = path.split("?");
  if (!sent) return json(LIMITS);
  if (route === "stop") return json({ stopped: stop(JSON.parse(await sent.text()).search) });
  const request = { id: ++lastId, route, query, body: await sent.arrayBuffer() };
  const helper = lane ? searchers[lane] : referee;
  if (SEARCHES.includes(route)) return search(helper, request);
  /** @type {Message} */
  const message = await new Promise((resolve, reject) => {
    helper.ask(request, resolve).catch(reject);
  });
  if (message.bytes) return new Response(message.bytes);
  const refusal = refusalIn(message);
  return json(refusal, refusal.status);
}

// They start now, while there is a network. A failure is told by the first request.
for (const helper of [referee, ...Object.values(searchers)]) helper.start().catch(() => {});
// Browsers allow it over https and on localhost. Elsewhere the page works until it is closed.
navigator.serviceWorker?.register("offline.js").catch(() => {});

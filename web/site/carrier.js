// Carries requests to the JavaScript package, and answers as the server would. web/build puts it in
// the place of ../js/carrier.js.

/** @import { Referee } from "../package/referee.js" */
import { compiler, download } from "../package/modules.js";
import { startReferee } from "../package/referee.js";
import { SEARCHES } from "./searches.js";

const LIMITS = { max_time: 3600, max_file_bytes: 128 << 20 };
/** The first board is drawn in this time, before the solver and its workers take the line and cores. */
const HEAD_START_MS = 200;

/** @typedef {{ status: number, error?: string }} Refusal */
/** @typedef {{ id: number, progress?: string, bytes?: Uint8Array<ArrayBuffer>, refusal?: Refusal, crash?: string }} Message */

export const hasServer = false;

// From the clock, so that a number kept from before a reload names nothing new.
let lastId = Date.now();
/** @type {Map<number, string>} of each search that runs or waits; see worker.js */
const tickets = new Map();

const compileReferee = compiler("referee", download);
const compileSolver = compiler("solver", download);
/** @type {Referee | undefined} */
let referee;

/** A worker, which is replaced if it runs out of memory. */
class Helper {
  /** @type {Map<number, (message: Message) => void>} */
  listeners = new Map();
  /** @type {Worker | null} */
  worker = null;

  start() {
    if (this.worker) return this.worker;
    this.worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    this.worker.addEventListener("error", () => this.fail("the worker has failed"));
    this.worker.addEventListener("message", (/** @type {MessageEvent<Message>} */ { data }) => {
      if (data.crash) return this.fail(data.crash);
      this.listeners.get(data.id)?.(data);
      if (!data.progress) this.listeners.delete(data.id);
    });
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
    const module = await compileSolver();
    this.listeners.set(request.id, listen);
    this.start().postMessage({ ...request, module }, [request.body]);
  }
}

/** @type {Map<string, Helper>} */
const helpers = new Map();

/** A search keeps its worker busy, so each lane has its own, and one more answers all the rest. */
function helperOf(lane = "files") {
  const helper = helpers.get(lane) ?? new Helper();
  helpers.set(lane, helper);
  return helper;
}

/** @param {object} value */
const json = (value, status = 200) => new Response(JSON.stringify(value), { status });

/** @param {number} id */
function stop(id) {
  URL.revokeObjectURL(tickets.get(id) ?? "");
  return tickets.delete(id);
}

/** @param {Message} message */
const refusalIn = ({ refusal, crash }) => refusal ?? { status: 507, error: crash };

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

/** Fetches the rest while there is a network. A failure is told by the first request that needs it. */
async function loadAhead() {
  for (const lane of ["files", "position", "study", "opinion"]) helperOf(lane).start();
  await compileSolver();
  // Browsers allow it over https and on localhost. Elsewhere the page works until it is closed.
  await navigator.serviceWorker?.register("offline.js");
}

/**
 * The small referee's answer, which need not wait for the solver to load. What that refuses is left
 * to the route, which reads more and words its refusals as the server does.
 * @param {Blob} position
 */
async function judgeAtOnce(position) {
  if (!referee) {
    referee = await startReferee(await compileReferee());
    setTimeout(() => loadAhead().catch(() => {}), HEAD_START_MS);
  }
  try {
    return new Response(referee.judge(await position.text()));
  } catch {
    return null;
  }
}

/** @type {typeof import("../js/carrier.js").carry} */
export async function carry(path, sent, lane) {
  const [route = "", query = ""] = path.split("?");
  if (!sent) return json(LIMITS);
  if (route === "stop") return json({ stopped: stop(JSON.parse(await sent.text()).search) });
  const judged = path === "judge" && (await judgeAtOnce(sent));
  if (judged) return judged;
  const request = { id: ++lastId, route, query, body: await sent.arrayBuffer() };
  const helper = helperOf(lane);
  if (SEARCHES.includes(route)) return search(helper, request);
  /** @type {Message} */
  const message = await new Promise((resolve, reject) => {
    helper.ask(request, resolve).catch(reject);
  });
  if (message.bytes) return new Response(message.bytes);
  const refusal = refusalIn(message);
  return json(refusal, refusal.status);
}

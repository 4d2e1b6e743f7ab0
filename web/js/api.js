// Requests to goren. The routes are described in docs/page.md.

/** @import { Answers, Refusal } from "./keys.js" */
/** @import { Lane } from "./types.js" */
import { carry } from "./carrier.js";

/** A refusal by goren, or no answer from it. */
export class ApiError extends Error {
  /**
   * @param {number} status the HTTP status; 0 if there was no answer
   * @param {Refusal} refusal
   */
  constructor(status, refusal) {
    super(refusal.error);
    this.status = status;
    this.refusal = refusal;
  }
}

/**
 * Whether the proof or library that was named is no longer held.
 * @param {unknown} error
 */
export const isGone = (error) => error instanceof ApiError && error.status === 410;

/**
 * @param {unknown} cause
 * @returns {never}
 */
function unreachable(cause) {
  throw new ApiError(0, { error: String(cause) });
}

/**
 * @param {string} route
 * @param {Blob | object} body a file's bytes, or a value to send as JSON
 * @param {Lane} [lane] see `carry`
 */
export async function post(route, body, lane) {
  const bytes =
    body instanceof Blob ? body : new Blob([JSON.stringify(body)], { type: "application/json" });
  const response = await carry(route, bytes, lane).catch(unreachable);
  if (response.ok) return response;
  throw new ApiError(response.status, await response.json().catch(unreachable));
}

/**
 * @template {keyof Answers} Route
 * @param {Route | `${Route}?${string}`} route
 * @param {Blob | object} body
 * @param {Lane} [lane]
 * @returns {Promise<Answers[Route]>}
 */
export const ask = async (route, body, lane) =>
  (await post(route, body, lane)).json().catch(unreachable);

/**
 * The values of an answer that comes one a line.
 * @param {string} route
 * @param {object} body
 * @param {Lane} lane
 */
export async function* events(route, body, lane) {
  const response = await post(route, body, lane);
  const reader = response.body?.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (;;) {
    const chunk = await reader?.read().catch(unreachable);
    if (!chunk || chunk.done) return;
    const lines = (unfinished + chunk.value).split("\n");
    unfinished = lines.pop() ?? "";
    for (const line of lines) yield JSON.parse(line);
  }
}

/** goren's caps, so that the page offers nothing beyond them. */
export const limits = { max_time: Infinity, max_file_bytes: Infinity };

export async function learnLimits() {
  Object.assign(limits, await (await carry("info").catch(unreachable)).json());
}

// Runs goren, one request at a time. carrier.js is the other end.

/** @import { GorenError } from "../package/errors.js" */
import { Solver } from "../package/solver.js";

const MS_BETWEEN_LOOKS = 100;

/**
 * A busy worker gets no messages, and shared memory needs special headers. A request that waits for
 * its answer is the one way left to hear from the page.
 * @param {string} ticket
 */
function isRevoked(ticket) {
  try {
    const request = new XMLHttpRequest();
    request.open("GET", ticket, false);
    request.send();
    return request.status !== 200;
  } catch {
    return true;
  }
}

/**
 * A search is stopped once its ticket, an object URL, has been revoked.
 * @param {string} ticket
 */
function stopper(ticket) {
  let looked = Date.now();
  return () => {
    if (Date.now() - looked < MS_BETWEEN_LOOKS) return false;
    looked = Date.now();
    return isRevoked(ticket);
  };
}

/** @type {Solver | undefined} */
let solver;

addEventListener("message", async ({ data: { module, id, route, query, body, ticket } }) => {
  solver ??= new Solver(async () => module);
  try {
    const bytes = await solver.answer({
      id,
      route,
      query,
      body: new Uint8Array(body),
      onProgress: (progress) => postMessage({ id, progress }),
      shouldStop: ticket && stopper(ticket),
    });
    postMessage({ id, bytes }, { transfer: [bytes.buffer] });
  } catch (error) {
    const { code, cause } = /** @type {GorenError} */ (error);
    postMessage(
      code === "invalid" ? { id, refusal: cause } : { id, crash: String(cause ?? error) },
    );
  }
});

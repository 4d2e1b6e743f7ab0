// The one search that the page runs at a time, and the controls that every search has.

/** @import { TextKey } from "./i18n.js" */
/** @import { Study } from "./study.js" */
import { ApiError, events, limits, post } from "./api.js";
import { act, app } from "./app.js";
import { byId, fill, html, onClick, typed } from "./dom.js";
import { t } from "./i18n.js";
import { complain } from "./toast.js";

/** @typedef {"solve" | "defend" | "review"} Kind */
/** @typedef {{ kind: Kind, study: Study, abort: AbortController, id?: number, stopped?: boolean }} Search */

/** @type {Search | null} */
let running = null;

/** @param {Kind} kind */
export const isRunning = (kind) => running?.kind === kind;

/** Asks the search to answer with what it knows. */
export function stop() {
  if (!running) return;
  running.stopped = true;
  if (running.id !== undefined) post("stop", { search: running.id }).catch(complain);
}

/** Hangs up on a search whose study is no longer shown; the server then stops it. */
export function dropStaleSearch() {
  if (!running || running.study === app.study) return;
  running.abort.abort();
  running = null;
}

/**
 * Runs a search in place of the one before.
 * @template Progress, Answer
 * @param {Kind} kind
 * @param {object} question
 * @param {{ progress(progress: Progress): void, answer(answer: Answer, stopped: boolean): unknown }} on
 */
export async function search(kind, question, on) {
  running?.abort.abort();
  /** @type {Search} */
  const mine = { kind, study: app.study, abort: new AbortController() };
  running = mine;
  app.render();
  try {
    for await (const event of events(kind, question, mine.abort.signal)) {
      if (event.error) throw new ApiError(500, event.error);
      if (event.answer) return void on.answer(event.answer, mine.stopped ?? false);
      if (event.progress) on.progress(event.progress);
      if (event.search !== undefined) {
        mine.id = event.search;
        if (mine.stopped) stop();
      }
    }
    throw new ApiError(0, "the answer was cut off");
  } catch (error) {
    if (!mine.abort.signal.aborted) complain(error);
  } finally {
    if (running === mine) running = null;
    app.render();
  }
}

/** The Start and Stop button of a tab, with its choice of time. */
export class Controls {
  /**
   * @param {Kind} kind
   * @param {{ label: TextKey, unit: TextKey, times: number[], usual: number }} look
   * @param {() => unknown} start
   */
  constructor(kind, look, start) {
    this.kind = kind;
    this.look = look;
    this.seconds = look.usual;
    this.time = typed(`${kind}-time`, HTMLSelectElement);
    this.time.addEventListener("change", () => {
      this.seconds = Number(this.time.value);
    });
    // Not awaited: the board stays usable while the search runs.
    onClick(`${kind}-run`, () => (isRunning(kind) ? stop() : act(() => void start())));
  }

  /** @param {boolean} canStart */
  render(canStart) {
    const { kind, look } = this;
    const run = byId(`${kind}-run`);
    run.textContent = t(isRunning(kind) ? "stop" : look.label);
    run.classList.toggle("stop", isRunning(kind));
    run.toggleAttribute("disabled", !canStart && !isRunning(kind));
    this.seconds = Math.min(this.seconds, limits.max_time);
    const times = new Set(look.times.map((seconds) => Math.min(seconds, limits.max_time)));
    const options = [...times].map((n) =>
      html("option", { value: n, selected: n === this.seconds }, t(look.unit, { n })),
    );
    fill(this.time, ...options);
  }
}

// The one search that the page runs at a time, and the controls that every search has.

/** @import { TextKey } from "./i18n.js" */
/** @import { Answers, Progresses } from "./keys.js" */
/** @import { Known, View } from "./types.js" */
import { positionKey } from "./answers.js";
import { ApiError, events, limits, post } from "./api.js";
import { act, app, keepAnswers, queue, view } from "./app.js";
import { byId, fill, html, typed } from "./dom.js";
import { t } from "./i18n.js";
import { complain } from "./toast.js";

/**
 * @template [Progress=unknown]
 * @typedef {object} Search
 * @property {string} route
 * @property {View} of what was shown when it began
 * @property {string} key that position
 * @property {Progress | null} progress the latest
 * @property {number} [id]
 * @property {boolean} [stopped]
 */

/** @type {Search | null} */
let running = null;
/** @type {Promise<unknown>} */
let ended = Promise.resolve();

/**
 * The search that runs, if it is for one of `routes`.
 * @template {string} Route
 * @param {Route[]} routes
 */
export function runningSearch(...routes) {
  const isWanted = routes.length === 0 || routes.some((route) => route === running?.route);
  /** @typedef {Route extends keyof Progresses ? Progresses[Route] : unknown} Progress */
  return isWanted ? /** @type {Search<Progress> | null} */ (running) : null;
}

/** Asks the search to answer with what it knows. */
export function stop(which = running) {
  if (!which) return;
  which.stopped = true;
  if (which.id !== undefined) post("stop", { search: which.id }).catch(complain);
}

/**
 * The answer to one request of `search`.
 * @param {Search} search
 * @param {object} question
 * @param {(progress: any) => void} [watch]
 */
export async function stream(search, question, watch = undefined) {
  for await (const event of events(search.route, question)) {
    if (event.error) throw new ApiError(event.status ?? 500, event);
    if (event.answer) return event.answer;
    if (event.progress) {
      search.progress = event.progress;
      watch?.(event.progress);
      app.panel.renderProgress?.();
    }
    if (event.search !== undefined) {
      search.id = event.search;
      if (search.stopped) stop(search);
    }
  }
  throw new ApiError(0, { error: "the answer was cut off" });
}

/**
 * Searches the position shown. The search before it is stopped, and keeps what it has found.
 * @template {keyof Answers} Route
 * @param {Route} route
 * @param {(search: Search) => Promise<Answers[Route]>} request
 * @param {(answer: Answers[Route], known: Known, search: Search) => unknown} take adds it to what is known
 */
export function search(route, request, take) {
  stop();
  /** @type {Search} */
  const mine = { route, of: view(), key: positionKey(app.study, app.node), progress: null };
  running = mine;
  app.render();
  const finish = async (/** @type {Answers[Route] | undefined} */ answer) => {
    const { study } = mine.of;
    const known = study.known[mine.key] ?? {};
    if (running === mine) running = null;
    try {
      if (answer === undefined) return;
      await take(answer, known, mine);
      if (Object.keys(known).length > 0) study.known[mine.key] = known;
      if (route !== "attempt") await keepAnswers(study === app.study ? view() : mine.of);
    } finally {
      app.panel.arrive?.();
      app.render();
    }
  };
  ended = ended
    .then(() => request(mine))
    .catch((error) => void complain(error))
    .then((answer) => void queue(() => finish(answer)));
}

/** The Start and Stop button of a search. */
export class RunButton {
  /**
   * @param {string} route
   * @param {TextKey} label
   * @param {() => unknown} start
   */
  constructor(route, label, start) {
    this.route = route;
    this.label = label;
    this.button = byId(`${route}-run`);
    this.button.addEventListener("click", (event) => {
      // The second click of a double one would stop what the first has started.
      if (event.detail > 1) return;
      if (runningSearch(route)) stop();
      else act(start);
    });
  }

  /** @param {boolean} canStart */
  render(canStart) {
    const isRunning = Boolean(runningSearch(this.route));
    this.button.textContent = t(isRunning ? "stop" : this.label);
    this.button.classList.toggle("stop", isRunning);
    this.button.toggleAttribute("disabled", !canStart && !isRunning);
  }
}

/** A choice of time, within goren's cap. */
export class TimeChoice {
  /**
   * @param {string} id
   * @param {{ unit: TextKey, times: number[], usual: number }} look
   */
  constructor(id, look) {
    this.look = look;
    this.seconds = look.usual;
    this.select = typed(id, HTMLSelectElement);
    this.select.addEventListener("change", () => {
      this.seconds = Number(this.select.value);
    });
  }

  render() {
    this.seconds = Math.min(this.seconds, limits.max_time);
    const times = new Set(this.look.times.map((seconds) => Math.min(seconds, limits.max_time)));
    const options = [...times].map((n) =>
      html("option", { value: n, selected: n === this.seconds }, t(this.look.unit, { n })),
    );
    fill(this.select, ...options);
  }
}

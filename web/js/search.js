// The searches, and the controls that each has. One of a position, one of a whole study and one for
// an opinion may run side by side.

/** @import { TextKey } from "./i18n.js" */
/** @import { Answers, Progresses } from "./keys.js" */
/** @import { Known, Lane, View } from "./types.js" */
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

/** @typedef {Exclude<Lane, "archive">} SearchLane */

/** @type {Record<SearchLane, { running: Search | null, ended: Promise<unknown> }>} */
const lanes = {
  position: { running: null, ended: Promise.resolve() },
  study: { running: null, ended: Promise.resolve() },
  opinion: { running: null, ended: Promise.resolve() },
};

/** @type {Record<string, SearchLane>} */
const LANES = { review: "study", audit: "study", weigh: "opinion", choose: "opinion" };

/** @param {string} route */
const laneOf = (route) => LANES[route] ?? "position";

/**
 * The search that runs for one of `routes`.
 * @template {string} Route
 * @param {Route[]} routes
 */
export function runningSearch(...routes) {
  const all = Object.values(lanes).map((lane) => lane.running);
  const found = all.find((running) => routes.some((route) => route === running?.route));
  /** @typedef {Route extends keyof Progresses ? Progresses[Route] : unknown} Progress */
  return /** @type {Search<Progress> | null} */ (found ?? null);
}

export const isSearchingPosition = () => lanes.position.running !== null;

/**
 * Asks a search to answer with what it knows.
 * @param {Search | null} which
 */
export function stop(which) {
  if (!which) return;
  which.stopped = true;
  if (which.id !== undefined) post("stop", { search: which.id }).catch(complain);
}

export function stopAll() {
  for (const lane of Object.values(lanes)) stop(lane.running);
}

/**
 * The answer to one request of `search`.
 * @param {Search} search
 * @param {object} question
 * @param {(progress: any) => void} [watch]
 */
export async function stream(search, question, watch = undefined) {
  for await (const event of events(search.route, question, laneOf(search.route))) {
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
 * Searches the position shown. The search before it in its lane is stopped, and keeps what it has found.
 * @template {keyof Answers} Route
 * @param {Route} route
 * @param {(search: Search) => Promise<Answers[Route]>} request
 * @param {(answer: Answers[Route], known: Known, search: Search) => unknown} take adds it to what is known
 */
export function search(route, request, take) {
  const lane = lanes[laneOf(route)];
  // Nobody waits for an opinion that has been stopped, and no study keeps one.
  const isOpinion = lane === lanes.opinion;
  stop(lane.running);
  /** @type {Search} */
  const mine = { route, of: view(), key: positionKey(app.study, app.node), progress: null };
  lane.running = mine;
  app.render();
  const finish = async (/** @type {Answers[Route] | undefined} */ answer) => {
    const { study } = mine.of;
    const known = study.known[mine.key] ?? {};
    if (lane.running === mine) lane.running = null;
    try {
      if (answer === undefined) return;
      await take(answer, known, mine);
      if (Object.keys(known).length > 0) study.known[mine.key] = known;
      if (route !== "attempt" && route !== "solution" && !isOpinion)
        await keepAnswers(study === app.study ? view() : mine.of);
    } finally {
      app.panel.arrive?.();
      app.render();
      if (!isOpinion && !mine.stopped) revealAnswer();
    }
  };
  lane.ended = lane.ended
    .then(() => (isOpinion && mine.stopped ? undefined : request(mine)))
    .catch((error) => void complain(error))
    .then((answer) => void queue(() => finish(answer)));
}

/** On a phone the tools lie below the board, which stays in view while they are scrolled up to it. */
export function revealAnswer() {
  const isBelowBoard = getComputedStyle(byId("board-frame")).position === "sticky";
  const isWriting = document.activeElement instanceof HTMLTextAreaElement;
  if (isBelowBoard && !isWriting) byId("tools").scrollIntoView();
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
      const running = runningSearch(route);
      if (running) stop(running);
      else act(start).then(revealAnswer);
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

// One try at one puzzle. Its moves are no part of the study.

/** @import { TextKey } from "../i18n.js" */
/** @import { Attempt, Chosen, Solution } from "../keys.js" */
/** @import { Study } from "../study.js" */
/** @import { Result } from "./progress.js" */
import { app, show } from "../app.js";
import { isLegal } from "../edits.js";
import { t } from "../i18n.js";
import { fits, PASS } from "../points.js";
import { revealAnswer, runningSearch, search, stop, stream } from "../search.js";
import { Node } from "../study.js";
import { say } from "../toast.js";
import { noteVisit } from "./progress.js";
import { asksForPoints, mayAskForFouls, whyWrong } from "./words.js";

const SECONDS_TO_SOLVE = 10;
/** A move gets this long to be judged, or a few times what the solution took. */
const SECONDS_A_MOVE = 2;
const SECONDS_TO_PLAY_ON = 0.3;

/**
 * @typedef {object} Practice
 * @property {Study} study
 * @property {Node} start
 * @property {string} task empty if any win will do
 * @property {Solution | null} solution null while it is sought
 * @property {"trying" | "astray" | "solved" | "shown"} stage
 * @property {Node} turn where the learner last had to move, with no mistake behind
 * @property {Node} tip the end of the line tried, or of the solution shown
 * @property {string[]} found the right points so far
 * @property {string[]} rejected the wrong ones
 * @property {string | null} waiting a point that was chosen before the solution was known
 * @property {Attempt | null} mistake the last one, which may be played out
 * @property {{ keys: TextKey[], move?: string, reply?: string, look?: string } | null} news
 * @property {boolean} hasSeenSolution
 */

/** @type {Practice | null} */
let current = null;

/** The practice of the study on the board. */
export const practice = () => (current?.study === app.study ? current : null);

/** @returns {Omit<Practice, "study" | "start" | "task" | "solution" | "turn" | "tip" | "hasSeenSolution">} */
const untried = () => ({
  stage: "trying",
  found: [],
  rejected: [],
  waiting: null,
  mistake: null,
  news: null,
});

/**
 * @param {Study} study
 * @param {Node} start
 */
export function begin(study, start) {
  end();
  const task = (start === study.puzzle && study.info.task) || "";
  const fresh = { solution: null, turn: start, tip: start, hasSeenSolution: false };
  current = { study, start, task, ...fresh, ...untried() };
  note(current);
  if (study.stones(start).size > 0) seekSolution(current);
}

export function end() {
  stop(runningSearch("solution"));
  stopAnswering();
  current = null;
}

function stopAnswering() {
  stop(runningSearch("attempt"));
  stop(runningSearch("choose"));
}

export const isAnswering = () => [runningSearch("attempt"), runningSearch("choose")].some(isWanted);

/** @param {{ stopped?: boolean } | null} running */
const isWanted = (running) => running !== null && !running.stopped;

/**
 * @param {Practice} mine
 * @param {Result} [result]
 */
function note({ study, start }, result) {
  const { origin } = study;
  const isBooks = start === (study.puzzle ?? study.root.end());
  if (origin?.file && isBooks) noteVisit(origin.file, origin.number, result);
}

/** @param {Practice} mine */
function question({ study, start, task }) {
  const { answer } = study.info;
  return { ...study.game(start), ...(task && { task }), ...(task && answer && { answer }) };
}

/** @param {Practice} mine */
function seekSolution(mine) {
  search(
    "solution",
    (running) => stream(running, { ...question(mine), time: SECONDS_TO_SOLVE }),
    async (/** @type {Solution} */ solution, _, { stopped }) => {
      // One that a move has cut short is sought again when it is asked for.
      if (stopped && solution.moves.length === 0) return;
      mine.solution = solution;
      if (mine.stage === "shown") mine.tip = endOfSolution(mine);
      const point = mine.waiting;
      mine.waiting = null;
      if (point && practice() === mine) await choosePoint(mine, point);
    },
  );
}

/**
 * Lays out the solution for the arrows, if it is a line of play.
 * @param {Practice} mine
 */
function endOfSolution({ start, task, solution }) {
  const moves = asksForPoints(task) ? [] : (solution?.moves ?? []);
  return moves.reduce((parent, move) => new Node(parent, { move }), start);
}

/**
 * @param {Practice} mine
 * @param {string} move
 */
function put(mine, move) {
  mine.tip = new Node(app.node, { move });
  return show({ node: mine.tip, tip: mine.tip });
}

export const isOver = () => app.judged?.result !== "unfinished";

/** @param {Practice} mine */
export const hasWon = ({ study, start }) => app.judged?.result === study.turn(start.depth);

/**
 * Whether the position shown comes after a mistake. The learner may have stepped back to before it.
 * @param {Practice} mine
 */
export const isAstray = ({ stage, turn }) => stage === "astray" && app.node.depth > turn.depth;

/** @param {Practice} mine */
export const isLearnersTurn = ({ study, start }) =>
  study.turn(app.node.depth) === study.turn(start.depth);

/** @param {Practice} mine */
function succeed(mine) {
  mine.stage = "solved";
  mine.news = { keys: ["practiceSolved"], look: "good" };
  if (!mine.hasSeenSolution) note(mine, "solved");
  app.render();
}

/**
 * Has goren judge the moves `tried`, unless the board has moved on by then.
 * @param {Practice} mine
 * @param {string[]} tried
 * @param {(attempt: Attempt) => unknown} take
 */
function judge(mine, tried, take) {
  const { node } = app;
  const time = Math.max(SECONDS_A_MOVE, mine.task ? (4 * (mine.solution?.ms ?? 0)) / 1000 : 0);
  const sought = mine.task && !mine.solution ? SECONDS_TO_SOLVE : time;
  search(
    "attempt",
    (running) => stream(running, { ...question(mine), tried, time: sought }),
    (/** @type {Attempt} */ attempt, _, { stopped }) => {
      if (practice() !== mine || app.node !== node) return;
      return stopped ? retry() : take(attempt);
    },
  );
}

/**
 * @param {Practice} mine
 * @param {string} move
 * @param {Attempt} attempt
 */
function tellMistake(mine, move, attempt) {
  const isProved = attempt.meets === false;
  const keys = whyWrong(mine, attempt);
  mine.mistake = attempt;
  mine.news = { keys, move, reply: attempt.line[0], look: isProved ? "bad" : "" };
  if (isProved && mine.solution?.sound !== false) note(mine, "failed");
}

/**
 * Plays the answer to a mistake, from which the learner may play on.
 * @param {Practice} mine
 * @param {Attempt} attempt
 */
async function goAstray(mine, attempt) {
  mine.stage = "astray";
  await put(mine, attempt.line[0] ?? PASS);
}

/** Plays the wrong point that was just chosen as a move, to show why it is wrong. */
export async function playOut() {
  const mine = practice();
  if (!mine?.mistake || !mine.news?.move || mine.stage !== "trying") return;
  await put(mine, mine.news.move);
  await goAstray(mine, mine.mistake);
}

/**
 * @param {Practice} mine
 * @param {string} move
 */
async function playOn(mine, move) {
  await put(mine, move);
  if (isOver()) return;
  const { study, node } = app;
  search(
    "choose",
    (running) => stream(running, { ...study.game(node), time: SECONDS_TO_PLAY_ON }),
    (/** @type {Chosen} */ chosen) =>
      practice() === mine && app.node === node && put(mine, chosen.move),
  );
}

/**
 * @param {Practice} mine
 * @param {string} move
 */
async function playMove(mine, move) {
  await put(mine, move);
  if (hasWon(mine)) return succeed(mine);
  if (isOver()) return;
  const goOn = async (/** @type {string} */ reply) => {
    mine.news = {
      keys: [reply === PASS ? "attemptTraps" : "attemptWins"],
      move,
      reply,
      look: "good",
    };
    await put(mine, reply);
    mine.turn = app.node;
    app.render();
  };
  const tried = app.node.moves(mine.start.depth);
  const solution = mine.solution?.moves ?? [];
  const known = tried.every((it, ply) => it === solution[ply]) && solution[tried.length];
  if (known) return goOn(known);
  judge(mine, tried, (attempt) => {
    if (attempt.meets) return goOn(attempt.line[0] ?? PASS);
    tellMistake(mine, move, attempt);
    return goAstray(mine, attempt);
  });
}

/**
 * @param {Practice} mine
 * @param {string} point
 */
function acceptPoint(mine, point) {
  const wanted = mine.solution?.moves ?? [];
  mine.found = [...new Set([...mine.found, point])];
  if (wanted.length > 0 && wanted.every((it) => mine.found.includes(it))) return succeed(mine);
  mine.news = { keys: ["pointIsRight"], move: point, look: "good" };
  app.render();
}

/**
 * @param {Practice} mine
 * @param {string} point
 */
async function choosePoint(mine, point) {
  if (!mine.solution) {
    mine.waiting = point;
    if (!isWanted(runningSearch("solution"))) seekSolution(mine);
    return;
  }
  if (mine.solution.moves.includes(point)) return acceptPoint(mine, point);
  judge(mine, [point], (attempt) => {
    // goren may have had more time for this point than for them all.
    if (attempt.meets) return acceptPoint(mine, point);
    tellMistake(mine, point, attempt);
    if (attempt.meets === false) mine.rejected = [...new Set([...mine.rejected, point])];
  });
}

/**
 * Whether `point` is free. If not, it says why.
 * @param {string} point
 */
function isFree(point) {
  const { study, node } = app;
  if (point === PASS || !fits(point, study.start.size)) say(t("offBoard", { point }));
  else if (study.stones(node).has(point)) say(t("taken", { point }));
  else return true;
  return false;
}

/**
 * Takes the learner's move or point.
 * @param {string} move
 */
export async function choose(move) {
  const mine = practice();
  if (!mine || isAnswering()) return;
  const { task, stage } = mine;
  if (stage === "solved" || stage === "shown") {
    revealAnswer();
    return say(t("puzzleIsOver"));
  }
  // The tab says what to do, and on a phone a message would cover its buttons.
  if (isOver()) return revealAnswer();
  // At the line's end, an answer that was stopped or lost has left the defender to move.
  if (!isLearnersTurn(mine)) return app.node === mine.tip ? retry() : revealAnswer();
  const isAllowed = mayAskForFouls(task) && !isAstray(mine) ? isFree(move) : await isLegal(move);
  if (!isAllowed) return;
  if (isAstray(mine)) return playOn(mine, move);
  tryFrom(mine, app.node);
  return asksForPoints(task) ? choosePoint(mine, move) : playMove(mine, move);
}

/**
 * Forgets the line after `node`, and any mistake in it.
 * @param {Practice} mine
 * @param {Node} node
 */
function tryFrom(mine, node) {
  Object.assign(mine, { stage: "trying", turn: node, tip: node, mistake: null, news: null });
}

/** Goes back to before the mistake. */
export async function retry() {
  const mine = practice();
  if (!mine) return;
  stopAnswering();
  tryFrom(mine, mine.turn);
  await show({ node: mine.turn });
}

export async function startOver() {
  const mine = practice();
  if (!mine) return;
  stopAnswering();
  Object.assign(mine, untried(), { turn: mine.start, tip: mine.start });
  await show({ node: mine.start });
}

export async function showSolution() {
  const mine = practice();
  if (!mine) return;
  stopAnswering();
  if (mine.solution?.sound !== false) note(mine, "failed");
  Object.assign(mine, { stage: "shown", hasSeenSolution: true, waiting: null, news: null });
  mine.tip = endOfSolution(mine);
  if (!mine.solution && !isWanted(runningSearch("solution"))) seekSolution(mine);
  await show({ node: mine.start });
}

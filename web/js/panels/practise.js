// The Practise tab: find the win, while goren defends. Its moves are no part of the study.

/** @import { TextKey } from "../i18n.js" */
/** @import { Study } from "../study.js" */
/** @import { Attempt } from "../keys.js" */
/** @import { Answer, Panel } from "../types.js" */
import { addSolved, bestSolved, knownAt } from "../answers.js";
import { act, app, show } from "../app.js";
import { nextGame } from "../archive.js";
import { button, byId, fill, html } from "../dom.js";
import { isLegal } from "../edits.js";
import { t, word } from "../i18n.js";
import { opponent, PASS } from "../points.js";
import { runningSearch, search, stop, stream } from "../search.js";
import { Node } from "../study.js";
import { headline, hint, progressBar } from "./parts.js";
import { addProof } from "./proof.js";

const SECONDS_TO_SOLVE = 10;
/** A move gets this long to be proved, or a few times what the solution took. */
const SECONDS_A_MOVE = 1;

/** @type {Record<string, TextKey>} */
const TASKS = {
  vcf: "taskVcf",
  vct: "taskVct",
  "three-move": "taskThreeMove",
  "double-kill": "taskDoubleKill",
};

/**
 * @typedef {object} Practice
 * @property {Study} study
 * @property {Node} start
 * @property {Node} turn where the user last had to move
 * @property {(Attempt & { move: string }) | null} attempt the last
 */

/** @type {Practice | null} */
let practice = null;

/** @param {Practice} practice */
const solution = ({ study, start }) => bestSolved(knownAt({ study, node: start }));

/**
 * @param {Node} from
 * @param {string} move
 */
function scratch(from, move) {
  const node = new Node(from, { move });
  return show({ node, tip: node });
}

/** Begins with the position shown, unless that belongs to the practice. */
function arrive() {
  const { study, node } = app;
  if (practice?.study === study && (node === practice.start || !study.has(node))) return;
  practice = { study, start: node, turn: node, attempt: null };
  if (solution(practice)?.plies || app.judged?.result !== "unfinished") return;
  const question = { ...study.game(node), time: SECONDS_TO_SOLVE };
  search(
    "solve",
    (mine) => stream(mine, question),
    (/** @type {Answer} */ answer, known, { key, stopped }) => {
      addSolved(known, { ...answer, stopped });
      addProof(key, answer);
    },
  );
}

/** @param {string} move */
async function choose(move) {
  const mine = practice;
  if (!mine || mine.turn !== app.node || !(await isLegal(move))) return;
  mine.attempt = null;
  await scratch(app.node, move);
  if (app.judged?.result !== "unfinished") return;
  const { study, node } = app;
  const time = Math.max(SECONDS_A_MOVE, (4 * (solution(mine)?.ms ?? 0)) / 1000);
  search(
    "attempt",
    (running) => stream(running, { ...study.game(node), time }),
    async (/** @type {Attempt} */ attempt) => {
      if (app.node !== node) return;
      mine.attempt = { ...attempt, move };
      if (attempt.verdict === "unknown") return;
      await scratch(node, attempt.line[0] ?? PASS);
      if (attempt.verdict === "wins") mine.turn = app.node;
    },
  );
}

/** @param {Node} node */
function retry(node) {
  stop(runningSearch("attempt"));
  if (practice) Object.assign(practice, { turn: node, attempt: null });
  return show({ node });
}

/** @param {Practice} practice */
function task({ study, start }) {
  const color = study.turn(start.depth);
  // A book gives a puzzle as set-up stones, or as the moves that lead to it.
  const isSetUp = study.stones(study.root).size > 0;
  const name = (start === (isSetUp ? study.root : study.root.end()) && study.info.task) || "";
  const n = Number(name.match(/^stones-(\d+)/)?.[1]);
  return headline(t(TASKS[name] ?? (n ? "taskStones" : "taskWin"), { color: t(color), n }), color);
}

/** @param {Practice} practice */
function verdict(practice) {
  const { study, start, attempt } = practice;
  const color = study.turn(start.depth);
  const names = { color: t(color), other: t(opponent(color)) };
  const told = (/** @type {TextKey} */ key, look = "") => {
    const moves = { move: word(attempt?.move ?? ""), reply: word(attempt?.line[0] ?? PASS) };
    return html("p", { class: `story ${look}` }, t(key, { ...names, ...moves }));
  };
  if (app.node === start && app.judged?.result !== "unfinished") return hint(t("overHint"));
  if (app.judged?.result === color) return told("practiceSolved", "good");
  if (runningSearch("attempt")) return progressBar(null);
  if (attempt?.verdict === "wins") return told("attemptWins", "good");
  if (attempt?.verdict === "loses") return told("attemptLoses", "bad");
  if (attempt?.verdict === "fails") return told("attemptFails", "bad");
  if (attempt) return told("attemptUnknown");
  const result = solution(practice)?.result;
  if (runningSearch("solve") || result === "win") return hint(t("practiceHint", names));
  return told(result === "loss" || result === "none" ? "practiceNoWin" : "practiceNoneFound");
}

/** @param {Practice} practice */
function view(practice) {
  const { start, turn } = practice;
  const action = (/** @type {TextKey} */ key, /** @type {() => unknown} */ work) =>
    button({ "data-key": key, click: () => act(work) }, t(key));
  const isWrong = app.node !== turn && app.judged?.result !== app.study.turn(start.depth);
  const next = nextGame();
  return [
    task(practice),
    start.content.comment && html("p", { class: "remark", dir: "auto" }, start.content.comment),
    verdict(practice),
    html(
      "div",
      { class: "row" },
      isWrong && action("tryAgain", () => retry(turn)),
      app.node !== start && (turn !== start || !isWrong) && action("startOver", () => retry(start)),
      action("showSolution", () => byId("tab-solve").click()),
      next && button({ "data-key": "next", click: next }, t("nextPuzzle")),
    ),
  ];
}

/** @type {Panel} */
export const practisePanel = {
  render() {
    fill(byId("practise-result"), ...(practice?.study === app.study ? view(practice) : []));
  },
  hidesStudy: true,
  arrive,
  choose,
  line: () => (practice?.attempt?.verdict === "loses" ? practice.attempt.line.slice(1) : null),
  async leave() {
    stop(runningSearch("attempt"));
    const start = practice?.study === app.study && practice.start;
    if (start) await show({ node: start });
    practice = null;
  },
};

// The Practise tab. practice/session.js has what a move leads to.

/** @import { Mark } from "../board.js" */
/** @import { TextKey } from "../i18n.js" */
/** @import { Practice } from "../practice/session.js" */
/** @import { Panel } from "../types.js" */
import { act, app, judge, queue, show } from "../app.js";
import { button, byId, fill, html } from "../dom.js";
import { t, word } from "../i18n.js";
import { opponent, PASS } from "../points.js";
import { isKeyOfBook } from "../practice/books.js";
import { nextPuzzle, practiseSamples } from "../practice/next.js";
import { countsOf, isRemembered } from "../practice/progress.js";
import {
  begin,
  choose,
  end,
  isAnswering,
  practice,
  retry,
  showSolution,
  startOver,
} from "../practice/session.js";
import { asksForPoints, mayAskForFouls, taskName } from "../practice/words.js";
import { revealAnswer, runningSearch } from "../search.js";
import { headline, hint, progressBar } from "./parts.js";

export { practiseSamples };

/** Begins with the study's puzzle, or else with the position shown. */
function arrive() {
  const { study, node } = app;
  const start = study.puzzle ?? node;
  const mine = practice();
  if (!mine || (node !== mine.start && study.has(node))) {
    begin(study, start);
    if (node !== start) queue(() => practice()?.start === start && show({ node: start }));
  }
  if (app.judged && node === start && mayAskForFouls(practice()?.task ?? "")) {
    app.judged = { ...app.judged, forbidden: undefined, foul_lines: undefined };
  }
}

/**
 * @param {Practice} mine
 * @returns {Mark[]}
 */
function marks({ start, task, stage, solution, found, rejected }) {
  if (app.node !== start || !task) return [];
  const labels = Object.entries(start.content.labels ?? {}).map(([point, text]) => {
    return { point, kind: "label", tip: text, text: [...text].slice(0, 4).join("") };
  });
  const missed = stage === "shown" && asksForPoints(task) ? (solution?.moves ?? []) : [];
  /** @type {(kind: string, text: string, shape?: Mark["shape"]) => (point: string) => Mark} */
  const sign = (kind, text, shape) => (point) => ({ point, kind, text, shape });
  return [
    ...labels,
    ...missed.map(sign("missed", "!", "diamond")),
    ...found.map(sign("found", "✓")),
    ...rejected.map(sign("rejected", "✗", "square")),
  ];
}

/**
 * @param {string} text
 * @param {string} [look]
 */
const story = (text, look = "") => html("p", { class: `story ${look}` }, text);

/** @param {Practice} mine */
function sides({ study, start }) {
  const color = study.turn(start.depth);
  return { color: t(color), other: t(opponent(color)) };
}

/** @param {string[]} moves */
const spaced = (moves) => moves.map(word).join(" ");

/** @param {Practice} mine */
function solutionView(mine) {
  const { solution, study } = mine;
  if (!solution) return [runningSearch("solution") && progressBar(null)];
  if (solution.moves.length === 0) return [lackOfSolution(mine)];
  const answer = spaced(study.info.answer ?? []);
  return [
    story(t("solutionIs", { moves: spaced(solution.moves) })),
    solution.unchecked && hint(t("booksWord")),
    solution.key_agrees === false && hint(t("bookDiffers", { answer })),
  ];
}

/** @param {Practice} mine */
function lackOfSolution(mine) {
  const isDisproved = mine.solution?.sound === false;
  if (mine.task) return story(t(isDisproved ? "taskIsUnsound" : "taskIsOpen"));
  return story(t(isDisproved ? "practiceNoWin" : "practiceNoneFound", sides(mine)));
}

/** @param {Practice} mine */
function newsView(mine) {
  const { news, stage, solution, task, start } = mine;
  const isOver = app.judged?.result !== "unfinished";
  if (app.node === start && isOver) return [hint(t("overHint"))];
  if (stage === "shown") return solutionView(mine);
  const isWaiting = isAnswering() || mine.waiting !== null;
  if (isWaiting && stage === "trying") return [progressBar(null)];
  if (!news) {
    if (solution?.moves.length === 0) return [lackOfSolution(mine)];
    const key = asksForPoints(task) ? "pointsHint" : task ? "taskHint" : "practiceHint";
    return [hint(t(key, sides(mine)))];
  }
  const values = { ...sides(mine), move: word(news.move ?? ""), reply: word(news.reply ?? PASS) };
  return [
    story(news.keys.map((key) => t(key, values)).join(" "), news.look),
    stage === "astray" && !isOver && hint(t("playOnHint")),
    stage === "solved" && asksForPoints(task) && solutionView(mine).slice(1),
  ].flat();
}

/**
 * @param {TextKey} key
 * @param {() => unknown} work
 */
function action(key, work, isFirstChoice = false) {
  const click = () => act(work).then(revealAnswer);
  return button({ class: isFirstChoice && "primary", "data-key": key, click }, t(key));
}

/** @param {Practice} mine */
function buttons({ study, start, task, stage, turn, found, rejected }) {
  const hasBegun = turn !== start || found.length + rejected.length > 0;
  const isDone = stage === "solved" || stage === "shown";
  const hasNext = Boolean(task) || (study.origin?.total ?? 1) > 1;
  return html(
    "div",
    { class: "row" },
    stage === "astray" && action("tryAgain", retry, true),
    (isDone || (hasBegun && stage === "trying")) && action("startOver", startOver),
    stage !== "shown" && action("showSolution", showSolution),
    hasNext && action("nextPuzzle", nextPuzzle, isDone),
  );
}

/** @param {Practice} mine */
function progressView({ study }) {
  const book = study.origin?.file;
  if (!book || !isKeyOfBook(book)) return [];
  const counts = { ...countsOf(book), total: study.origin?.total ?? 0 };
  return [
    hint(t("bookProgress", counts)),
    !isRemembered(book) && html("p", { class: "problem" }, t("progressNotSaved")),
  ];
}

/** @param {Practice} mine */
function view(mine) {
  const { study, start, task, solution, found, stage } = mine;
  if (study.stones(start).size === 0) {
    return [
      hint(t("samplesHint")),
      html("div", { class: "row" }, action("practiseSamples", practiseSamples, true)),
    ];
  }
  const color = study.turn(start.depth);
  const asked = t("taskOf", {
    color: t(color),
    task: taskName(task || undefined, solution?.stones),
  });
  const comment = (study.puzzle ? study.root : start).content.comment;
  return [
    headline(asked, color),
    comment && html("p", { class: "remark", dir: "auto" }, comment),
    ...newsView(mine),
    buttons(mine),
    found.length > 0 && stage !== "shown" && hint(t("foundSoFar", { moves: spaced(found) })),
    ...progressView(mine),
    !task &&
      button(
        { class: "link", "data-key": "samples", click: () => act(practiseSamples) },
        t("practiseSamples"),
      ),
  ];
}

/** @type {Panel} */
export const practisePanel = {
  render() {
    const mine = practice();
    fill(byId("practise-result"), ...(mine ? view(mine) : []));
  },
  hidesStudy: true,
  arrive,
  choose,
  marks() {
    const mine = practice();
    return mine ? marks(mine) : [];
  },
  line() {
    const mine = practice();
    const isShown = mine?.stage === "shown" && app.node === mine.start;
    return isShown && !asksForPoints(mine.task) ? (mine.solution?.moves ?? null) : null;
  },
  async leave() {
    const start = practice()?.start;
    if (start) await show({ node: start });
    end();
    // The referee's word may have been cut down to hide the answer.
    app.judged = start ? await judge(app.study.game(start)).catch(() => app.judged) : app.judged;
  },
};

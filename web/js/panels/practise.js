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
import { countsOf, isRemembered, progressOf } from "../practice/progress.js";
import {
  begin,
  choose,
  end,
  hasWon,
  isAnswering,
  isAstray,
  isLearnersTurn,
  isOver,
  playOut,
  practice,
  retry,
  showSolution,
  startOver,
} from "../practice/session.js";
import { asksForPoints, mayAskForFouls, taskName, winsBut } from "../practice/words.js";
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
    !asksForPoints(mine.task) && hint(t("stepThroughHint")),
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

/**
 * The verdict on the last move or point that was judged.
 * @param {Practice} mine
 */
function verdict(mine) {
  const { news } = mine;
  if (!news) return null;
  const values = { ...sides(mine), move: word(news.move ?? ""), reply: word(news.reply ?? PASS) };
  return story(news.keys.map((key) => t(key, values)).join(" "), news.look);
}

/**
 * How a line has ended that does not solve the puzzle.
 * @param {Practice} mine
 */
function ending(mine) {
  if (app.judged?.result === "draw") return story(t("lineIsDrawn"), "bad");
  if (!hasWon(mine)) return story(t("lineIsLost", sides(mine)), "bad");
  const { meets, fault } = mine.mistake ?? {};
  const despite = meets === false && winsBut(mine.task, fault);
  return story(t(despite || "winsButUnproved"), "bad");
}

/**
 * What a click on the board does now.
 * @param {Practice} mine
 * @returns {TextKey}
 */
function guidance(mine) {
  const { task, tip } = mine;
  if (isOver()) return "lineIsOverHint";
  if (app.node !== tip && !isLearnersTurn(mine)) return "replyIsNextHint";
  if (isAstray(mine)) return asksForPoints(task) ? "playOutHint" : "playOnHint";
  if (asksForPoints(task)) return "pointsHint";
  if (app.node !== tip) return "earlierHint";
  return task ? "taskHint" : "practiceHint";
}

/** @param {Practice} mine */
function newsView(mine) {
  const { news, stage, solution, start, turn, tip } = mine;
  const { node } = app;
  if (!app.judged) return [];
  if (node === start && isOver()) return [hint(t("overHint"))];
  if (stage === "shown") return solutionView(mine);
  if (stage === "solved") return solvedView(mine);
  const isWaiting = isAnswering() || mine.waiting !== null;
  if (isWaiting && stage === "trying") return [progressBar(null)];
  const help = hint(t(guidance(mine), sides(mine)));
  if (isAstray(mine)) {
    // The verdict is of the mistake and its answer. Later moves may have changed who wins.
    const isFresh = node.depth <= turn.depth + 2;
    if (isOver()) return [isFresh && verdict(mine), ending(mine), help];
    return [
      isFresh ? verdict(mine) : story(t("playingOn", { move: word(news?.move ?? "") })),
      help,
    ];
  }
  if (isOver()) return [ending(mine), help];
  if (node !== tip) return [help];
  if (news) return [verdict(mine), canPlayOut(mine) && help];
  return [solution?.moves.length === 0 ? lackOfSolution(mine) : help];
}

/** @param {Practice} mine */
function solvedView(mine) {
  const remarks = asksForPoints(mine.task) ? solutionView(mine).slice(1) : [];
  const { file, number = 0 } = mine.study.origin ?? {};
  const staysFailed = mine.hasSeenSolution && file && progressOf(file).results[number] === "failed";
  return [verdict(mine), staysFailed && hint(t("solvedAfterLook")), ...remarks];
}

/**
 * Whether a wrong point has just been chosen, to which goren has an answer.
 * @param {Practice} mine
 */
const canPlayOut = ({ stage, mistake }) => stage === "trying" && Boolean(mistake?.line.length);

/**
 * @param {TextKey} key
 * @param {() => unknown} work
 */
function action(key, work, isFirstChoice = false) {
  const click = () => act(work).then(revealAnswer);
  return button({ class: isFirstChoice && "primary", "data-key": key, click }, t(key));
}

/** @param {Practice} mine */
function buttons(mine) {
  const { study, start, task, stage, tip, found, rejected } = mine;
  const hasBegun = tip !== start || found.length + rejected.length > 0;
  const isDone = stage === "solved" || stage === "shown";
  const hasNext = Boolean(task) || (study.origin?.total ?? 1) > 1;
  return html(
    "div",
    { class: "row" },
    stage === "astray" && action(asksForPoints(task) ? "backToChoosing" : "tryAgain", retry, true),
    canPlayOut(mine) && action("playOut", playOut),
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
  path() {
    const mine = practice();
    // goren answers only the position shown, so the arrows wait for it.
    return mine && !isAnswering() ? mine.tip.path().slice(mine.start.depth) : [app.node];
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

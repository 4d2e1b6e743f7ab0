// The Review tab: who had a forced win or stood better at each move, and where that changed.

/** @import { TextKey } from "../i18n.js" */
/** @import { Node } from "../study.js" */
/** @import { Mark as ReviewMark, Note, ReviewProgress } from "../keys.js" */
/** @import { Panel, Review, Reviewed } from "../types.js" */
import { addReview, reviewAlong } from "../answers.js";
import { act, app, show, visit } from "../app.js";
import { button, byId, fill, html, stoneIcon } from "../dom.js";
import { play, playLine } from "../edits.js";
import { t, word } from "../i18n.js";
import { opponent, PASS } from "../points.js";
import { RunButton, runningSearch, search, stream, TimeChoice } from "../search.js";
import { renderAudit, renderAuditProgress } from "./audit.js";
import { estimated, percent, standing } from "./judgement.js";
import { elsewhere, hint, moveLine, pointList, progressBar } from "./parts.js";
import { scoreAfter, signOf, timeline } from "./timeline.js";

/** The others are marked only in the graph and among the moves. */
const LISTED_SLIPS = 3;

const time = new TimeChoice("review-time", { unit: "secondsEach", times: [0.2, 1, 5], usual: 0.2 });
const run = new RunButton("review", "reviewGame", start);

/** @type {Note[]} those of the running review, with gaps */
let arriving = [];

function start() {
  const { study, tip } = app;
  const [question, board] = [{ ...study.game(tip), time: time.seconds }, study.board];
  const notes = Array(tip.depth);
  arriving = notes;
  const watch = (/** @type {ReviewProgress} */ { note }) => {
    notes[note.number - 1] = note;
  };
  search(
    "review",
    (mine) => stream(mine, question, watch),
    (/** @type {Review} */ review) => addReview(tip, board, review),
  );
}

/** @type {WeakSet<object>} the studies whose file's review has been made again */
const madeAgain = new WeakSet();

/** A file has its review only as comments, which prove nothing. So the graph is searched for anew. */
function reviewAgain() {
  const { study, tip } = app;
  const isDue = study.wasReviewed && tip.depth > 0 && tip.isOnMainLine() && !current();
  if (!isDue || madeAgain.has(study) || runningSearch("review", "audit")) return;
  madeAgain.add(study);
  start();
}

/** That of the line on the board, or else the game's. */
const current = () =>
  reviewAlong(app.study, app.tip) ?? reviewAlong(app.study, app.study.root.end());

/**
 * The note on the move that leads to `node`.
 * @param {Node} node
 */
const noteOn = (node, reviewed = current()) =>
  reviewed?.path[node.depth] === node ? reviewed.review.notes[node.depth - 1] : undefined;

/** Gives the sign that stands after a move, if it is a turning point or seems a slip. */
export function signs() {
  const reviewed = current();
  return (/** @type {Node} */ node) => {
    const sign = reviewed && signOf(noteOn(node, reviewed));
    return sign && html("span", { class: `sign ${sign.look}` }, sign.text);
  };
}

/** @type {Record<string, [TextKey, TextKey]>} */
const STORIES = {
  "allowed-win": ["allowedWin", "allowedWinUnproved"],
  "missed-win": ["missedWin", "missedWinUnproved"],
  reversed: ["reversed", "reversed"],
  "hastened-loss": ["hastenedLoss", "hastenedLoss"],
};

/** @type {Record<string, TextKey>} */
const MERITS = { wins: "betterWins", defends: "betterDefends", "pass-draws": "betterPass" };

/** @param {ReviewMark} mark */
const betterCaption = ({ merit, within }) =>
  t(within ? "betterResists" : (MERITS[merit] ?? "betterUnrefuted"));

/** @param {Node} node */
async function practise(node) {
  await show({ node });
  byId("tab-practise").click();
}

/**
 * What is estimated at a move that is no turning point.
 * @param {Reviewed} reviewed
 */
function opinion({ review }) {
  const { parent, depth } = app.node;
  const note = noteOn(app.node);
  const score = note && scoreAfter(review, depth);
  if (note?.slip && parent) {
    const values = { color: t(note.color), n: percent(note.slip.lost) };
    const playInstead = (/** @type {string} */ move) => playLine(parent, [move]);
    return [
      html("p", { class: "story" }, estimated(t("seemsSlip", values))),
      ...pointList(t("betterByEstimate"), "estimate", note.slip.better, playInstead),
    ];
  }
  const isEstimate = score !== undefined && ![0, 0.5, 1].includes(score);
  return [isEstimate && html("p", {}, estimated(t("estimateIs", { standing: standing(score) })))];
}

/**
 * What happened at the move shown, if it is a turning point.
 * @param {Reviewed} reviewed
 */
function story({ review }) {
  const { parent, depth } = app.node;
  const { mark, color, before } = noteOn(app.node) ?? {};
  if (!mark || !color || !parent) return null;
  const names = { color: t(color), other: t(opponent(color)) };
  const better = mark.merit === "pass-draws" ? [PASS] : mark.better;
  const after = review.notes[depth]?.before ?? review.last;
  const told = t(STORIES[mark.kind]?.[mark.proved ? 0 : 1] ?? "turningPoint", names);
  const missed = before?.result === "win" ? before.line : [];
  const click = () => act(() => practise(parent));
  const threat = mark.threat?.[0];
  const unstopped = threat === app.node.move ? "blockedInVain" : "failedToStop";
  return [
    html("p", { class: "story" }, told),
    threat && hint(t(unstopped, { ...names, move: word(threat) })),
    mark.again?.[0] ? hint(t("missedAgain", { n: mark.again.length + 1 })) : null,
    ...pointList(betterCaption(mark), "holds", better, (move) => playLine(parent, [move])),
    better.length === 0 && hint(t("noBetter")),
    ...moveLine("missedLine", missed, parent),
    ...(after?.result === "win" ? moveLine("winningLine", after.line) : []),
    missed.length > 1 && button({ class: "link", click }, t("practiseIt")),
  ];
}

/** @param {Node} node */
function turningPoint(node) {
  const state = { "aria-current": String(node === app.node), "data-key": `turn-${node.depth}` };
  return button(
    { class: "turning", ...state, click: () => visit(node) },
    stoneIcon(app.study.turn(node.depth - 1)),
    html("span", {}, `${node.depth}. ${word(node.move)} `, signs()(node)),
  );
}

/**
 * The turning points and the worst slips, in the game's order.
 * @param {Reviewed} reviewed
 */
function worthALook({ review, path }) {
  const slips = review.notes.flatMap((note) => note.slip ?? []);
  const worst = slips.sort((one, other) => other.lost - one.lost).slice(0, LISTED_SLIPS);
  const notes = review.notes.filter(({ mark, slip }) => mark || (slip && worst.includes(slip)));
  return notes.flatMap((note) => path[note.number] ?? []);
}

function renderProgress() {
  const running = runningSearch("review");
  const isOurs = running?.of.study === app.study;
  const bars = isOurs ? timeline({ review: { notes: arriving }, path: running.of.tip.path() }) : [];
  fill(byId("review-progress"), ...bars, running && progressBar(running.progress));
  renderAuditProgress();
}

function view() {
  const [running, reviewed] = [runningSearch("review"), current()];
  if (running) return running.of.study === app.study ? [] : elsewhere(running);
  if (!reviewed) return [hint(t(app.tip.depth > 0 ? "reviewHint" : "nothingToReview"))];
  const { unsearched, interrupted, drawn_from } = reviewed.review;
  const points = worthALook(reviewed).map(turningPoint);
  const hasTurned = reviewed.review.notes.some((note) => note.mark);
  const nothing = interrupted ? "noTurningPointsYet" : "noTurningPoints";
  const advice = !noteOn(app.node)?.slip && hint(t(hasTurned ? "chooseTurningPoint" : nothing));
  return [
    ...timeline(reviewed),
    drawn_from !== undefined && hint(t("deadFrom", { n: drawn_from })),
    interrupted && hint(unsearched ? t("reviewStoppedAt", { n: unsearched }) : t("reviewStopped")),
    html("div", { class: "chips", role: "group", "aria-label": t("turningPoints") }, ...points),
    ...(story(reviewed) ?? [...opinion(reviewed), advice]),
  ];
}

/** @type {Panel} */
export const reviewPanel = {
  render() {
    run.render(app.tip.depth > 0);
    time.render();
    renderProgress();
    fill(byId("review-result"), ...view());
    renderAudit();
  },
  renderProgress,
  arrive: reviewAgain,
  marks() {
    const { mark, slip } = noteOn(app.node) ?? {};
    if (mark)
      return mark.better.map((point) => ({ point, kind: "holds", tip: betterCaption(mark) }));
    const tip = t("betterByEstimate");
    return (
      slip?.better.map((point) => ({ point, kind: "estimate best", shape: "square", tip })) ?? []
    );
  },
  choose(point) {
    const { parent } = app.node;
    const { mark, slip } = noteOn(app.node) ?? {};
    const isBetter = (mark ?? slip)?.better.includes(point);
    return parent && isBetter ? playLine(parent, [point]) : play(point);
  },
};

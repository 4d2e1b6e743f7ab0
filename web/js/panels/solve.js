// The Solve tab: who wins from here, who stands better, and what is each move worth?

/** @import { TextKey } from "../i18n.js" */
/** @import { Search } from "../search.js" */
/** @import { AtlasClaim, Progress } from "../keys.js" */
/** @import { Answer, Panel } from "../types.js" */
import { addSolved, addWorths, knownAt, winnerOf } from "../answers.js";
import { act, app, queue } from "../app.js";
import { button, byId, fill, typed } from "../dom.js";
import { t, word } from "../i18n.js";
import { dropWeighing, opinionHere, scoreOf, weigh } from "../opinions.js";
import { playedHere } from "../played.js";
import { recall, remember } from "../preferences.js";
import { RunButton, runningSearch, search, stream, TimeChoice } from "../search.js";
import { drawPosition } from "../view.js";
import { judgementMarks, judgementView } from "./judgement.js";
import { effort, elsewhere, headline, hint, isShown, moveLine, progressBar } from "./parts.js";
import {
  addProof,
  answerDefence,
  isInProof,
  proofMarks,
  proofView,
  refreshStep,
  solvedAt,
} from "./proof.js";
import { worthMarks, worthView } from "./worths.js";

/** @type {Record<string, TextKey>} */
const NO_WIN = { vcf: "noVcf", vct: "noVct", full: "noWin" };

/** A search that has taken so long may well prove nothing, so an estimate begins beside it. */
const SLOW_MS = 500;

const mode = typed("solve-mode", HTMLSelectElement);
const time = new TimeChoice("solve-time", {
  unit: "seconds",
  times: [1, 10, 60, 300, 3600],
  usual: 10,
});
const buttons = [new RunButton("solve", "solve", solve), new RunButton("moves", "allMoves", rate)];
mode.addEventListener("change", refreshStep);

const alwaysEstimates = typed("solve-estimates", HTMLInputElement);
alwaysEstimates.checked = recall("estimates") === "on";
alwaysEstimates.addEventListener("change", () => {
  remember("estimates", alwaysEstimates.checked ? "on" : "off");
  act(() => {
    weighIfDue();
    app.render();
  });
});

let allowedMs = 0;

function question() {
  allowedMs = time.seconds * 1000;
  return { ...app.study.game(app.node), mode: mode.value, time: time.seconds };
}

function solve() {
  const asked = { ...question(), shortest: typed("solve-shortest", HTMLInputElement).checked };
  search(
    "solve",
    (mine) => stream(mine, asked),
    (/** @type {Answer} */ answer, known, { key, stopped }) => {
      addSolved(known, { ...answer, stopped });
      addProof(key, answer);
    },
  );
}

function rate() {
  const asked = question();
  search(
    "moves",
    (mine) => stream(mine, asked),
    (table, known) => addWorths(known, table),
  );
}

const worths = () => knownAt(app).moves?.[mode.value];

/** @param {AtlasClaim | undefined} claim for the side to move */
function atlasView(claim) {
  const winner = claim && winnerOf(claim, app.study.turn(app.node.depth));
  if (!claim || !winner) return [];
  return [
    headline(t("byAtlas", { color: t(winner), n: claim.plies }), winner),
    hint(t("atlasHint")),
    ...moveLine("atlasMove", claim.move ? [claim.move] : []),
  ];
}

/** What the searches here have read in the atlas, unless one has proved the position. */
function claimHere() {
  const { solve, moves } = knownAt(app);
  const ofMove = moves?.full?.find((worth) => worth.atlas?.result === "win")?.atlas;
  const claim = searchHere()?.progress?.atlas ?? solve?.full?.atlas ?? ofMove;
  return isOpen() ? claim : undefined;
}

/** @param {Search<Progress>} running */
function progressView(running) {
  const progress = running.progress;
  const { study, node } = running.of;
  const winner = progress && isShown(running) && winnerOf(progress, study.turn(node.depth));
  const [done, total] = progress?.replies ?? [];
  const ruledOut = progress?.ruled_out;
  const counts = [
    progressBar({ done: progress?.ms ?? 0, total: allowedMs }),
    hint(effort(progress ?? { nodes: 0, ms: 0 })),
  ];
  if (!isShown(running)) return counts;
  return [
    winner
      ? headline(t("winsWithin", { color: t(winner), n: progress?.plies ?? 0 }), winner)
      : headline(t("searching")),
    ...counts,
    winner && hint(t("shortening")),
    ruledOut ? hint(t("ruledOut", { n: ruledOut })) : null,
    done !== undefined && total !== undefined && hint(t("refutedSoFar", { done, total })),
    progress?.line[0] &&
      hint(t("trying", { line: progress.line.slice(0, 10).map(word).join(" ") })),
  ];
}

/** @param {Answer} answer */
function answerView(answer) {
  const mover = app.study.turn(app.node.depth);
  const winner = winnerOf(answer, mover);
  const others = Object.values(knownAt(app).solve ?? {}).filter((other) => other !== answer);
  const ruledOut = others
    .filter((other) => other.result === "none" && answer.result !== "none")
    .map((other) => hint(t(NO_WIN[other.mode] ?? "noWin", { color: t(mover) })));
  if (winner) {
    const explore = { "data-key": "explore", click: () => act(answerDefence) };
    return [
      headline(
        t(answer.shortest ? "winsIn" : "winsWithin", { color: t(winner), n: answer.plies ?? 0 }),
        winner,
      ),
      hint(`${t(answer.shortest ? "isShortest" : "maybeShorter")} ${effort(answer)}`),
      ...ruledOut,
      ...moveLine("mainLine", answer.line),
      winner === mover
        ? answer.plies !== 1 && button(explore, t("explore"))
        : hint(t("tryDefence", { color: t(mover) })),
    ];
  }
  const draw = answer.pass_draws && hint(t("cannotLose", { color: t(mover) }));
  const open = answer.result === "none" ? others.find((it) => it.result === "unknown") : answer;
  const undecided = open && t(open.stopped ? "stopped" : "outOfTime");
  if (answer.result === "none") {
    return [
      headline(t(NO_WIN[answer.mode] ?? "noWin", { color: t(mover) })),
      draw,
      hint(`${t("proved")} ${effort(answer)}`),
      open?.mode === "full" && hint(t("anyMoveUndecided")),
    ];
  }
  const more = answer.atlas ? "" : `${t("unknownHint")} `;
  return [headline(undecided ?? ""), draw, hint(`${more}${effort(answer)}`)];
}

function searchHere() {
  const running = runningSearch("solve", "moves");
  return running && isShown(running) ? running : null;
}

/** Whether the position is neither over nor proved. Only then is it estimated. */
function isOpen() {
  const { solve = {}, moves = {} } = knownAt(app);
  const results = [...Object.values(solve), searchHere()?.progress].map((it) => it?.result);
  const isProved =
    results.some((result) => result === "win" || result === "loss") ||
    solve.full?.result === "none" ||
    Object.values(moves).some((table) => table.some((worth) => worth.result === "win")) ||
    moves.full?.every((worth) => worth.result !== "unknown") ||
    isInProof();
  return app.judged?.result === "unfinished" && !isProved;
}

function wantsEstimate() {
  const { solve, moves } = knownAt(app);
  const isSlow = mode.value === "full" && (searchHere()?.progress?.ms ?? 0) > SLOW_MS;
  return isOpen() && (alwaysEstimates.checked || isSlow || Boolean(solve?.full ?? moves?.full));
}

function weighIfDue() {
  dropWeighing(wantsEstimate());
  if (wantsEstimate()) weigh(drawJudgement);
}

/** @returns {import("./judgement.js").Judgement} */
function judgement() {
  const { solve, moves } = knownAt(app);
  const table = moves?.full ?? [];
  const isProved = (/** @type {string | undefined} */ move) =>
    table.some((worth) => worth.move === move && worth.result !== "unknown");
  const sources = [
    opinionHere()?.filter(({ line }) => !isProved(line[0])),
    table.flatMap((worth) => worth.estimate ?? []),
    solve?.full?.estimate && [solve.full.estimate],
  ];
  const estimates = (wantsEstimate() && sources.find((source) => source?.length)) || [];
  estimates.sort((one, other) => scoreOf(other) - scoreOf(one));
  return { estimates, worths: table, archive: playedHere(drawJudgement) };
}

function drawJudgement() {
  if (app.panel !== solvePanel) return;
  fill(byId("solve-judgement"), ...judgementView(judgement()));
  drawPosition();
}

function renderProgress() {
  const running = runningSearch("solve", "moves");
  fill(byId("solve-progress"), ...(running ? progressView(running) : []));
}

function view() {
  const running = runningSearch("solve", "moves");
  const [answer, table] = [solvedAt(app.node), worths()];
  const isOver = app.judged && app.judged.result !== "unfinished";
  // A proof from further up says more than a search here that has found nothing.
  const inProof = answer?.plies ? null : proofView();
  const told = inProof ?? (answer && !isOver ? answerView(answer) : []);
  const all = [
    ...elsewhere(running),
    ...atlasView(claimHere()),
    ...(table && !isOver ? worthView(mode.value, table) : []),
    ...told,
  ];
  return all.length > 0 || running || wantsEstimate()
    ? all
    : [hint(t(isOver ? "overHint" : "solveHint"))];
}

/** Whether the result shows a claim of the atlas. */
let showsClaim = false;

function renderResult() {
  showsClaim = Boolean(claimHere());
  fill(byId("solve-result"), ...view());
}

/** @type {Panel} */
export const solvePanel = {
  render() {
    for (const run of buttons) run.render(app.judged?.result === "unfinished");
    time.render();
    renderProgress();
    renderResult();
    fill(byId("solve-judgement"), ...judgementView(judgement()));
  },
  renderProgress() {
    renderProgress();
    if (showsClaim !== Boolean(claimHere())) renderResult();
    if (searchHere()) weighIfDue();
  },
  marks: () => [
    ...judgementMarks(judgement()),
    ...proofMarks(),
    ...worthMarks(mode.value, worths() ?? []),
  ],
  line() {
    const answer = solvedAt(app.node);
    return answer?.result === "win" && !worths() ? answer.line : null;
  },
  arrive() {
    refreshStep();
    queue(() => app.panel === solvePanel && weighIfDue());
  },
  played: answerDefence,
};

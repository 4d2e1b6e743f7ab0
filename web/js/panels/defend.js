// The Defend tab: which moves hold against the opponent's threat?

/** @import { TextKey } from "../i18n.js" */
/** @import { DefendReport } from "../keys.js" */
/** @import { Panel } from "../types.js" */
import { addDefence, knownAt } from "../answers.js";
import { app } from "../app.js";
import { byId, fill, typed } from "../dom.js";
import { t } from "../i18n.js";
import { opponent, PASS } from "../points.js";
import { RunButton, runningSearch, search, stream, TimeChoice } from "../search.js";
import { effort, elsewhere, headline, hint, moveLine, pointList, progressBar } from "./parts.js";

const mode = typed("defend-mode", HTMLSelectElement);
const time = new TimeChoice("defend-time", { unit: "seconds", times: [1, 10, 60, 300], usual: 10 });
const run = new RunButton("defend", "findDefences", start);
mode.addEventListener("change", () => app.render());

function start() {
  const question = { ...app.study.game(app.node), mode: mode.value, time: time.seconds };
  search(
    "defend",
    (mine) => stream(mine, question),
    (defence, known) => addDefence(known, defence),
  );
}

const here = () => knownAt(app).defend?.[mode.value];

/**
 * The points worth showing. Without a threat most moves hold, and those that lose are the news.
 * @param {DefendReport} defence
 * @returns {{ caption: TextKey, kind: string, points: string[] }[]}
 */
function groups({ threat, defences, winning, delaying, losing, unknown }) {
  const plain = defences.filter((point) => !winning.includes(point) && !delaying.includes(point));
  const isCalm = threat.result !== "win" && plain.length > losing.length;
  return [
    { caption: "winningMoves", kind: "reply", points: winning },
    isCalm
      ? { caption: "losingMoves", kind: "loses", points: losing }
      : { caption: "holdingMoves", kind: "holds", points: plain },
    { caption: "delayingMoves", kind: "delays", points: delaying },
    { caption: "undecidedMoves", kind: "undecided", points: unknown },
  ];
}

/** @param {DefendReport} defence */
function answerView(defence) {
  const { threat, defences, delaying, losing, unknown, mode } = defence;
  const attacker = opponent(app.study.turn(app.node.depth));
  const values = { color: t(attacker), n: threat.plies ?? 0 };
  const isThreat = threat.result === "win";
  const calm = mode === "vcf" ? "noVcfThreat" : mode === "vct" ? "noVctThreat" : "noThreat";
  const counts = {
    holds: defences.length - delaying.length,
    loses: losing.length,
    open: unknown.length,
  };
  const mover = app.study.turn(app.node.depth);
  const isLost = counts.holds + counts.open === 0 && !defence.pass_draws;
  const news = isThreat
    ? headline(t(threat.shortest ? "threatens" : "threatensWithin", values), attacker)
    : headline(t(threat.result === "unknown" ? "threatUnknown" : calm, values));
  // Without a threat, a move that "holds" has only not made one. It may still lose to a quiet move.
  const hasNoThreat = threat.result === "none" && !isLost;
  const summary = isLost ? (delaying.length > 0 ? "onlyDelays" : "noDefence") : "defenceCounts";
  const told = t(hasNoThreat ? "nothingToDefend" : summary, counts);
  const scope = mode === "full" ? "" : t("defenceScope", { mode: mode.toUpperCase() });
  return [
    defence.winning.length > 0 && headline(t("winsFirst", { color: t(mover) }), mover),
    defence.pass_draws ? headline(t("passDraws", { color: t(mover) })) : news,
    hint(told),
    !isLost && scope && hint(scope),
    ...groups(defence).flatMap(({ caption, kind, points }) => pointList(t(caption), kind, points)),
    ...(isThreat ? moveLine("threatLine", [PASS, ...threat.line]) : []),
  ];
}

function renderProgress() {
  const running = runningSearch("defend");
  const progress = running?.progress;
  const counted = progress && hint(`${t("movesDecided", progress)} ${effort(progress)}`);
  fill(byId("defend-progress"), running && progressBar(progress), counted);
}

function view() {
  const [running, defence] = [runningSearch("defend"), here()];
  const isOver = app.judged && app.judged.result !== "unfinished";
  const idle = running ? [] : [hint(t(isOver ? "overHint" : "defendHint"))];
  return [...elsewhere(running), ...(defence && !isOver ? answerView(defence) : idle)];
}

/** @type {Panel} */
export const defendPanel = {
  render() {
    run.render(app.judged?.result === "unfinished");
    time.render();
    renderProgress();
    fill(byId("defend-result"), ...view());
  },
  renderProgress,
  marks() {
    const defence = here();
    return (defence ? groups(defence) : []).flatMap(({ caption, kind, points }) =>
      points.map((point) => ({ point, kind, tip: t(caption) })),
    );
  },
};

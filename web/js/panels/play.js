// The Play tab: a game against goren.

/** @import { Mark } from "../board.js" */
/** @import { TextKey } from "../i18n.js" */
/** @import { Chosen, Color, Rule, Seated } from "../keys.js" */
/** @import { Panel } from "../types.js" */
import { act, app, queue, show } from "../app.js";
import { button, byId, fill, html, onClick, typed } from "../dom.js";
import { isLegal } from "../edits.js";
import { t, word } from "../i18n.js";
import { scoreOf } from "../opinions.js";
import { opponent, PASS } from "../points.js";
import { recall, remember } from "../preferences.js";
import { revealAnswer, runningSearch, stop } from "../search.js";
import {
  actAsUser,
  askHint,
  begin,
  hasFailed,
  hasGame,
  hintNow,
  refresh,
  reply,
  seated,
  takeBack,
} from "../sitting.js";
import { emptyStart } from "../study.js";
import { say } from "../toast.js";
import { estimated, estimateMark, percent } from "./judgement.js";
import {
  chooseInOpening,
  openingButtons,
  openingMarks,
  openingTask,
  splitAction,
  toldReplies,
} from "./opening.js";
import { headline, hint, progressBar } from "./parts.js";

const form = typed("play-form", HTMLFormElement);
const level = typed("play-level", HTMLSelectElement);
const side = typed("play-side", HTMLSelectElement);
const rule = typed("play-rule", HTMLSelectElement);
const opening = typed("play-opening", HTMLSelectElement);
const fromHere = typed("play-from-here", HTMLInputElement);
const REMEMBERED = [level, side];

for (const select of REMEMBERED) {
  const last = recall(select.id);
  if ([...select.options].some((option) => option.value === last)) select.value = last ?? "";
}

/** Whether the user has asked for the form, though the study is a game. */
let isChoosing = false;
/** The form follows the rule of the board, until another is chosen in it. */
let ruleShown = "";

const showsForm = () => isChoosing || !hasGame() || seated() === null;
const isAtEnd = () => app.node === app.study.root.end();
const toEnd = () => show({ node: app.study.root.end(), tip: app.study.root.end() });
const canGoOnHere = () =>
  app.study.stones(app.node).size > 0 && app.judged?.result === "unfinished";
const goesOnHere = () => fromHere.checked && canGoOnHere();

opening.addEventListener("change", () => {
  rule.value = opening.selectedOptions[0]?.dataset.rule ?? rule.value;
});
fromHere.addEventListener("change", () => app.render());
onClick("play-cancel", () => {
  isChoosing = false;
  app.render();
});

async function start() {
  const { study, node } = app;
  for (const select of REMEMBERED) remember(select.id, select.value);
  const terms = { against: Number(level.value), as: /** @type {Color} */ (side.value) };
  const empty = emptyStart({ rule: /** @type {Rule} */ (rule.value), size: study.start.size });
  if (goesOnHere()) await begin(study.game(node), terms);
  else await begin({ ...empty, moves: [] }, { ...terms, opening: opening.value || undefined });
  isChoosing = fromHere.checked = false;
  await refresh();
  app.render();
}

form.addEventListener("submit", (event) => {
  event.preventDefault();
  act(async () => {
    await start();
    revealAnswer();
    byId("board-frame").focus({ preventScroll: true });
  });
});

function drawForm() {
  if (ruleShown !== app.study.start.rule) ruleShown = rule.value = app.study.start.rule;
  form.hidden = !showsForm();
  byId("play-here").hidden = !canGoOnHere();
  rule.disabled = opening.disabled = goesOnHere();
  byId("play-cancel").hidden = !isChoosing || !seated();
}

/** @param {string} point */
async function choose(point) {
  if (app.study.isBlank && side.value === "black") await start();
  const now = await refresh();
  if (!now || showsForm()) return say(t("startFirst"));
  if (!isAtEnd()) {
    await toEnd();
    return say(t("backAtGame"));
  }
  if (now.turn !== "user") return say(t(now.turn === "goren" ? "gorenThinks" : "gameIsOver"));
  if (now.choices) return chooseInOpening(now, now.choices, point);
  if (await isLegal(point)) await actAsUser(point);
}

/**
 * @param {TextKey} key
 * @param {() => unknown} work
 */
const action = (key, work, isOpen = true, look = "") =>
  button({ class: look, "data-key": key, disabled: !isOpen, click: () => act(work) }, t(key));

async function reviewIt() {
  await toEnd();
  byId("tab-review").click();
  act(() => byId("review-run").click());
}

function chooseAgain() {
  isChoosing = true;
  app.render();
  level.focus();
}

/** @param {Seated} now */
function ending(now) {
  if (now.resigned) return headline(t("youResigned"), now.as);
  const result = isAtEnd() ? app.judged?.result : undefined;
  if (result === now.as) return headline(t("youWin"), now.as);
  if (result === opponent(now.as)) return headline(t("gorenWins"), result);
  return headline(t(result === "draw" ? "draw" : "gameEnded"));
}

/** @param {Chosen} chosen */
function hintView({ move, result, plies = 0, by_atlas, estimate }) {
  const { keys, values } = splitAction(move);
  const named = { move: word(move), n: plies };
  const proved = (/** @type {TextKey} */ key) => html("span", { class: "proved" }, t(key, named));
  if (keys) return estimated(t(keys.hint, values));
  if (result === "win") return proved(by_atlas ? "hintByAtlas" : "hintWins");
  if (result === "loss") return proved("hintLoses");
  if (result === "none") return proved("hintDraws");
  if (!estimate) return estimated(t("hintMove", named));
  return estimated(t("hintEstimate", { ...named, n: percent(scoreOf(estimate)) }));
}

/** @param {Seated} now */
function turnView(now) {
  if (now.turn === "nobody") return [ending(now)];
  if (!isAtEnd()) return [hint(t("lookingBack")), action("backToGame", toEnd)];
  if (now.turn === "goren") {
    if (hasFailed()) return [headline(t("gorenFailed")), action("tryAgain", reply)];
    return [headline(t("gorenThinks"), opponent(now.as))];
  }
  const { choices } = now;
  const [told, chosen] = [toldReplies(now), hintNow()];
  const hasPassed = app.node.parent && app.node.move === PASS;
  const buttons = choices ? openingButtons(now, choices).filter(Boolean) : [];
  return [
    headline(t("yourTurn", { color: t(now.as) }), now.as),
    told && html("p", { class: "story" }, told),
    hasPassed && html("p", { class: "story" }, t("gorenPasses")),
    choices && html("p", { class: "story" }, openingTask(now, choices)),
    buttons.length > 0 && html("div", { class: "row decision" }, ...buttons),
    chosen && html("p", { class: "story" }, hintView(chosen)),
    !chosen && runningSearch("choose") && progressBar(null),
  ];
}

/** @param {Seated} now */
function gameView(now) {
  const isOver = now.turn === "nobody";
  const isUsers = now.turn === "user" && isAtEnd();
  const procedure = now.opening && ` · ${word(`opening-${now.opening}`)}`;
  return [
    ...turnView(now),
    html(
      "div",
      { class: "row" },
      isOver && action("reviewIt", reviewIt, now.moves.length > 0, "primary"),
      action("takeBack", takeBack, now.can_take_back),
      !isOver && action("hint", askHint, isUsers),
      !isOver && action("resign", () => actAsUser("resign"), isUsers),
      action("newGame", chooseAgain),
    ),
    hint(t("againstLevel", { n: now.level }) + (procedure || "")),
  ];
}

/**
 * @param {Chosen | undefined} chosen
 * @returns {Mark[]}
 */
function hintMarks(chosen) {
  const point = chosen && splitAction(chosen.move).values.point;
  if (!point || point === PASS) return [];
  if (chosen.estimate) return [estimateMark(chosen.estimate, point)];
  if (chosen.result === "unknown") return [{ point, kind: "estimate best", shape: "square" }];
  const kind = { win: "wins", loss: "loses" }[String(chosen.result)] ?? "holds";
  return [{ point, kind: `${kind} worth`, text: chosen.plies?.toString(), radius: "large" }];
}

/** @type {Panel} */
export const playPanel = {
  render() {
    const now = seated();
    drawForm();
    const broken = now === null && [html("p", { class: "problem" }, t("cannotGoOn"))];
    // Until goren has answered the last view stays, so that the buttons keep the focus.
    if (now === undefined && !showsForm()) return;
    fill(byId("play-result"), ...(broken || (now && !showsForm() ? gameView(now) : [])));
  },
  marks() {
    const now = seated();
    return now && isAtEnd() ? [...openingMarks(now), ...hintMarks(hintNow())] : [];
  },
  arrive() {
    queue(async () => {
      if (app.panel !== playPanel || !app.judged) return;
      await refresh();
      if (!hasFailed()) reply();
      app.render();
      // On a phone, the buttons that an opening waits for may lie below the screen.
      document.querySelector("#play-result .decision")?.scrollIntoView({ block: "nearest" });
    });
  },
  choose,
  takesOneMove: true,
  async leave() {
    isChoosing = false;
    stop(runningSearch("choose"));
  },
};

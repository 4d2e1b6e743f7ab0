// Draws the position and the referee's word on it.

/** @import { Mark } from "./board.js" */
/** @import { Choices, Color, Judged } from "./keys.js" */
import { app } from "./app.js";
import { drawBoard, drawFoulLines } from "./board.js";
import { byId, fill, html, stoneIcon, typed } from "./dom.js";
import { t, word } from "./i18n.js";
import { RULES, SIZES } from "./link.js";
import { opponent, PASS } from "./points.js";
import { recall, remember } from "./preferences.js";
import { hasGame, seated } from "./sitting.js";
import { unsavedStudies } from "./store.js";

let numbered = recall("numbers") !== "off";

export function switchNumbers() {
  numbered = !numbered;
  remember("numbers", numbered ? "on" : "off");
  drawPosition();
}

const fouls = () => Object.entries(app.judged?.forbidden ?? {});

/** Where marks meet on a point, the later one is drawn. */
function marks() {
  const { children, content, hasVariations } = app.node;
  const isHidden = app.panel.hidesStudy;
  const hasChoice = !isHidden && hasVariations;
  const forks = hasChoice ? children.filter((child) => child.move !== PASS) : [];
  /** @type {Mark[]} */
  const all = [
    ...forks.map((child) => ({ point: child.move, kind: "branch" })),
    ...Object.entries((!isHidden && content.labels) || {}).map(([point, text]) => {
      return { point, kind: "label", tip: text, text: [...text].slice(0, 4).join("") };
    }),
    ...(app.panel.marks?.() ?? []),
    ...fouls().map(([point, foul]) => {
      const tip = t("forbidden", { point, reason: word(foul) });
      return /** @type {const} */ ({ point, kind: "forbidden", shape: "cross", tip });
    }),
  ];
  return [...new Map(all.map((mark) => [mark.point, mark])).values()];
}

/**
 * Draws the lines of the foul that ended the game, that was just refused, or that is pointed at.
 * @param {string | null} pointed
 */
export function drawFoul(pointed) {
  const { foul_lines: lines = {}, result } = app.judged ?? {};
  const played = result === "unfinished" ? undefined : Object.values(lines)[0];
  drawFoulLines(played ?? lines[pointed ?? ""] ?? lines[app.foul ?? ""] ?? []);
}

export function drawPosition() {
  const { study, node } = app;
  const moves = app.panel.line?.();
  drawBoard({
    size: study.start.size,
    stones: study.stones(node),
    numbered,
    last: node.parent ? node.move : null,
    row: app.judged?.row ?? [],
    marks: marks(),
    line: app.preview ?? (moves ? { first: study.turn(node.depth), moves } : null),
  });
  byId("numbers").setAttribute("aria-pressed", String(numbered));
}

/** @param {Judged} judged */
function ending({ reason = "row", at = 0 }) {
  if (reason === "row") return at === 0 ? t("standingRow") : t("byRow", { n: at });
  if (reason === "occupied") return t("byOccupied", { n: at });
  if (reason === "full-board") return t("byFullBoard");
  if (reason === "passes") return t("byPasses");
  return t("byFoul", { n: at, reason: word(reason) });
}

/** What the end of a game against goren waits for, or how it has ended, where no move says that. */
function sittingStatus() {
  const { study, node } = app;
  if (!hasGame() || node !== study.root.end()) return null;
  const { recorded } = study.info;
  if (recorded === "black" || recorded === "white") {
    return resultView(recorded, t("byResignation", { color: t(opponent(recorded)) }));
  }
  const now = seated();
  const due = now?.choices && decisionDue(now.choices);
  if (!due) return null;
  const color = now.turn === "user" ? now.as : opponent(now.as);
  return [stoneIcon(color), t(due, { color: t(color) })];
}

/** @param {Choices} choices */
function decisionDue({ pick, declarable, places, offers_due }) {
  if (pick) return "toPick";
  if (declarable > 0) return "toDeclare";
  return places.length === 0 && offers_due === 0 ? "toChoose" : null;
}

/**
 * @param {Color | null} winner
 * @param {string} reason
 */
function resultView(winner, reason) {
  const result = winner ? t("wins", { color: t(winner) }) : t("draw");
  return [winner && stoneIcon(winner), html("span", {}, result, " ", html("small", {}, reason))];
}

function status() {
  const { judged, study, node } = app;
  if (!judged) return [html("span", {}, t("notKnown"), " ", html("small", {}, t("noAnswer")))];
  if (judged.result === "unfinished") {
    const color = study.turn(node.depth);
    return sittingStatus() ?? [stoneIcon(color), t("toMove", { color: t(color) })];
  }
  return resultView(judged.result === "draw" ? null : judged.result, ending(judged));
}

/**
 * @template {string | number} T
 * @param {string} id
 * @param {T[]} choices
 * @param {T} chosen
 * @param {(choice: T) => string} name
 */
function drawSelect(id, choices, chosen, name) {
  const options = choices.map((value) =>
    html("option", { value, selected: value === chosen }, name(value)),
  );
  fill(typed(id, HTMLSelectElement), ...options);
}

export function drawStatus() {
  const { rule, size } = app.study.start;
  const [line, next] = [byId("status"), html("p", {}, ...status())];
  // A screen reader speaks every change, so an unchanged status is left alone.
  if (line.textContent !== next.textContent) fill(line, ...next.childNodes);
  line.classList.toggle("explained", line.querySelector("small") !== null);
  const unsaved = app.study.unsaved ?? (unsavedStudies().length > 0 && "otherNotSaved");
  const warning = unsaved ? t(unsaved) : "";
  if (byId("unsaved").textContent !== warning) fill(byId("unsaved"), warning);
  drawSelect("rule", RULES, rule, word);
  drawSelect("size", SIZES, size, (side) => `${side}×${side}`);
  const list = fouls().map(([point, foul]) => t("foulAt", { point, reason: word(foul) }));
  fill(byId("fouls"), list.length > 0 && t("fouls", { list: list.join(t("comma")) }));
}

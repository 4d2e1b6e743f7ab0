// The steps of an opening procedure in the Play tab: what the user may do, and what goren has done.

/** @import { Mark } from "../board.js" */
/** @import { TextKey } from "../i18n.js" */
/** @import { Choices, Seated } from "../keys.js" */
import { act, app } from "../app.js";
import { button, html } from "../dom.js";
import { isLegal } from "../edits.js";
import { t, word } from "../i18n.js";
import { letter, PASS } from "../points.js";
import { actAsUser } from "../sitting.js";
import { say } from "../toast.js";

/** Yamaguchi allows dozens. So many have a button, and the rest are in a list. */
const DECLARED_BY_BUTTON = 8;

/** The game in which the user, who may also place a stone, has chosen to make offers. */
let offeringIn = "";

/**
 * @param {Seated} seated
 * @param {Choices} choices
 */
const isOffering = ({ sitting }, { places, offers_due }) =>
  offers_due > 0 && (places.length === 0 || offeringIn === sitting);

/** @param {Choices} choices */
function placing({ within, outside }) {
  const color = t(app.study.turn(app.node.depth) === "black" ? "aBlackStone" : "aWhiteStone");
  if (within === 1) return t("placeOnCentre", { color });
  if (within) return t("placeWithin", { color, n: within });
  return outside ? t("placeOutside", { color, n: outside }) : t("placeAnywhere", { color });
}

/**
 * @param {Seated} seated
 * @param {Choices} choices
 */
export function openingTask(seated, choices) {
  if (choices.pick) return t("pickOffer");
  if (choices.declarable > 0) return t("declareOffers");
  const orSwap = choices.swap ? ` ${t("orSwap")}` : "";
  if (isOffering(seated, choices)) return t("makeOffers", { n: choices.offers_due }) + orSwap;
  return choices.places.length > 0 ? placing(choices) + orSwap : t("chooseColor");
}

/**
 * @param {Seated} seated
 * @param {Choices} choices
 * @param {string} point
 */
export async function chooseInOpening(seated, choices, point) {
  if (point === PASS) return choices.pass ? actAsUser(PASS) : say(openingTask(seated, choices));
  if (choices.pick && seated.offers.includes(point)) return actAsUser(`pick=${point}`);
  const offers = isOffering(seated, choices);
  if (offers && choices.offerable.includes(point)) return actAsUser(`offer=${point}`);
  if (!offers && choices.places.includes(point)) return actAsUser(point);
  if (!(await isLegal(point))) return;
  say(offers ? t("sameOffer", { point }) : openingTask(seated, choices));
}

/**
 * @param {string} text
 * @param {string} action
 */
const actionButton = (text, action, look = "") =>
  button({ class: look, "data-key": action, click: () => act(() => actAsUser(action)) }, text);

/** @param {number} most */
function declarations(most) {
  const counts = Array.from({ length: most }, (_, index) => index + 1);
  const buttons = counts
    .slice(0, DECLARED_BY_BUTTON)
    .map((n) => actionButton(String(n), `declare=${n}`, "count"));
  if (most <= DECLARED_BY_BUTTON) return buttons;
  const more = counts.slice(DECLARED_BY_BUTTON).map((n) => html("option", {}, String(n)));
  const list = html("select", { "aria-label": t("showMore") }, html("option", {}, "…"), ...more);
  list.addEventListener("change", () => act(() => actAsUser(`declare=${list.value}`)));
  return [...buttons, list];
}

/**
 * @param {Seated} seated
 * @param {Choices} choices
 */
export function openingButtons(seated, choices) {
  const [own, other] = seated.as === "black" ? ["black", "white"] : ["white", "black"];
  const offers = isOffering(seated, choices);
  const switchOffering = () => {
    offeringIn = offers ? "" : seated.sitting;
    app.render();
  };
  const hasBoth = choices.offers_due > 0 && choices.places.length > 0;
  const switchText = offers ? t("placeInstead") : t("offerInstead", { n: choices.offers_due });
  return [
    choices.swap && actionButton(t("swapTo", { color: word(other) }), "swap"),
    choices.swap && actionButton(t("keepColor", { color: word(own) }), "keep"),
    choices.add_two && actionButton(t("addTwo"), "add-two"),
    hasBoth && button({ "data-key": "offering", click: switchOffering }, switchText),
    ...declarations(choices.declarable),
    ...(choices.pick ? seated.offers : []).map((point, index) =>
      actionButton(`${offerName(index)}: ${point}`, `pick=${point}`),
    ),
  ];
}

/** @param {number} index */
const offerName = (index) => (index < 26 ? letter(index).toUpperCase() : String(index + 1));

/**
 * @param {Seated} seated
 * @returns {Mark[]}
 */
export function openingMarks(seated) {
  const choices = seated.turn === "user" ? seated.choices : undefined;
  const isConfined = choices && (choices.within || choices.outside) && !isOffering(seated, choices);
  /** @type {Mark[]} */
  const places = (isConfined ? choices.places : []).map((point) => {
    return { point, kind: "allowed", radius: "small" };
  });
  const offers = seated.offers.map((point, index) => {
    return { point, kind: "offer", text: offerName(index), tip: t("offerTip", { point }) };
  });
  return [...places, ...offers];
}

/** @type {Record<string, { done?: TextKey, hint: TextKey }>} The board shows goren's offers. */
const ACTIONS = {
  swap: { done: "gorenSwaps", hint: "hintSwap" },
  keep: { done: "gorenKeeps", hint: "hintKeep" },
  "add-two": { done: "gorenAddsTwo", hint: "hintAddTwo" },
  declare: { done: "gorenDeclares", hint: "hintDeclare" },
  pick: { done: "gorenPicks", hint: "hintPick" },
  offer: { hint: "hintOffer" },
};

/** @param {string} action such as `swap`, `declare=3` or `h8` */
export function splitAction(action) {
  const [verb = "", value = ""] = action.split("=");
  const isMove = !Object.hasOwn(ACTIONS, verb);
  const point = isMove ? action : verb === "declare" ? "" : value;
  return { keys: ACTIONS[verb], values: { point, n: Number(value) } };
}

/**
 * What goren has just done that the board does not show.
 * @param {Seated} seated
 */
export function toldReplies({ replies }) {
  const told = replies.map(splitAction);
  return told.flatMap(({ keys, values }) => (keys?.done ? t(keys.done, values) : [])).join(" ");
}

// What is on the board, and moving through it. edits.js has what changes a study.

/** @import { Judged } from "./keys.js" */
/** @import { Line, Panel, Place, Summary, View } from "./types.js" */
/** @import { Node } from "./study.js" */
import { placeOf, readAddress, writeAddress } from "./address.js";
import { ApiError, ask } from "./api.js";
import { t } from "./i18n.js";
import { readLine } from "./library.js";
import { LinkError } from "./link.js";
import { hold, save, saveAnswers, troubleOf, unsavedStudies, withLine } from "./store.js";
import { emptyStart, Study } from "./study.js";
import { complain, hush, say } from "./toast.js";

const RETRY_MS = 1000;
const KEPT_JUDGEMENTS = 5000;

const blank = new Study({ start: emptyStart({ rule: "freestyle", size: 15 }) });

export const app = {
  study: blank,
  /** The position shown. */
  node: blank.root,
  /** The end of the line that the arrows follow. */
  tip: blank.root,
  /** @type {Judged | null} the referee's word on `node`; null while there is none */
  judged: null,
  /** @type {Panel} the open tab */
  panel: { render() {} },
  /** @type {Line | null} the line under the pointer */
  preview: null,
  /** @type {string | null} the forbidden point whose lines are drawn */
  foul: null,
  /** @type {{ link: Study, saved: Summary } | null} a saved study that has the line of a link */
  offer: null,
  /** Draws everything again. */
  render() {},
  /** Opens the tab in which a puzzle's solution is hidden. */
  async enterPuzzle() {},
};

/** @returns {View} */
export const view = () => ({ study: app.study, node: app.node, tip: app.tip });

/** @type {Map<string, Judged>} */
const judgements = new Map();
let pending = Promise.resolve();
let retry = 0;

/**
 * Runs `work` after all that is waiting, so that nothing sees a change half made.
 * @param {() => unknown} work
 */
export function queue(work) {
  pending = pending.then(async () => void (await work())).catch(complain);
  return pending;
}

/**
 * Runs a user's action after those before it, so that quick clicks keep their order.
 * @param {() => unknown} action
 */
export const act = (action) =>
  queue(() => {
    hush();
    return action();
  });

/** @param {object} game */
export async function judge(game) {
  const key = JSON.stringify(game);
  /** @type {Judged} */
  const judged = judgements.get(key) ?? (await ask("judge", game));
  if (judgements.size > KEPT_JUDGEMENTS) judgements.clear();
  judgements.set(key, judged);
  return judged;
}

/** Asks until the referee answers. */
async function judgeShown() {
  clearTimeout(retry);
  try {
    return await judge(app.study.game(app.node));
  } catch (error) {
    const again = async () => {
      app.judged = await judgeShown();
      if (app.judged) app.render();
    };
    const isPassing = error instanceof ApiError && [0, 429].includes(error.status);
    if (isPassing) retry = window.setTimeout(queue, RETRY_MS, again);
    else complain(error);
    return null;
  }
}

/**
 * Puts a position on the board.
 * @param {{ study?: Study, node: Node, tip?: Node }} place
 * @param {boolean} replaces whether another study takes this one's place in the browser's history
 */
export async function show({ study = app.study, node, tip }, replaces = false) {
  const puzzle = study !== app.study && study.puzzle;
  if (puzzle) [node, tip] = [puzzle, puzzle];
  const staysOnLine = app.tip.path()[node.depth] === node && study.has(app.tip);
  const end = await readLine(study, tip ?? (staysOnLine ? app.tip : node));
  const isStep = study !== app.study && !replaces;
  hold(study);
  Object.assign(app, { study, node, tip: end, foul: null });
  // The moves of a practice are no part of the study.
  if (study.has(node)) writeAddress(view(), isStep);
  app.judged = await judgeShown();
  if (puzzle) await app.enterPuzzle();
  app.panel.arrive?.();
  app.render();
}

/**
 * @param {Study} study
 * @param {Place} place
 */
async function trySaving(study, place) {
  hold(study);
  try {
    if (await save(study, place)) say(t("savedAsCopy"));
    study.unsaved = undefined;
  } catch (error) {
    study.unsaved = study.isBlank && study.revision === 0 ? undefined : troubleOf(error);
  }
}

/** Tries again where a save has failed, since there may be room now. */
export async function keepUnsaved() {
  for (const study of unsavedStudies()) {
    const tip = study === app.study && study.has(app.tip) ? app.tip : study.root.end();
    await trySaving(study, placeOf({ study, node: tip, tip }));
  }
}

/**
 * Saves a study that has changed.
 * @param {View} changed
 */
export async function keep(changed) {
  const { study } = changed;
  await trySaving(study, study.has(changed.tip) ? placeOf(changed) : { turns: [], at: 0 });
  if (!study.unsaved) await keepUnsaved();
}

/**
 * Saves what a search has found.
 * @param {View} searched
 */
export async function keepAnswers(searched) {
  const { study } = searched;
  if (study.revision === 0 || study.unsaved) return keep(searched);
  await saveAnswers(study).catch((error) => {
    study.unsaved = troubleOf(error);
  });
}

/**
 * A bookmark holds only a line, so the study that it was made from is looked for.
 * @param {View} shown
 */
async function offerSaved({ study, tip }) {
  if (study.revision !== 0 || study.unsaved || study.isBlank) return;
  const saved = await withLine(study.start, tip.moves());
  if (!saved || saved.id === study.id) return;
  app.offer = { link: study, saved };
  queue(app.render);
}

/** Shows what the address names. */
export async function followAddress() {
  try {
    await show(await readAddress(), true);
    offerSaved(view());
  } catch (error) {
    app.judged = await judgeShown();
    app.render();
    if (!(error instanceof LinkError)) throw error;
    say(error.key === "v" ? t("newerLink") : t("badLink", { part: error.key }), "error");
  }
}

/** The positions that the arrows step through. */
export const walk = () => app.panel.path?.() ?? app.tip.path();

/** @param {number} offset how many moves on, or back; past the line's ends means the ends */
export function step(offset) {
  const path = walk();
  const node = path[Math.max(path.indexOf(app.node) + offset, 0)] ?? path.at(-1);
  return node && show({ node });
}

/**
 * Shows `node` if it is still part of the study.
 * @param {Node} node
 */
export const visit = (node) => act(() => app.study.has(node) && show({ node }));

/** @param {number} offset 1 for the next alternative to the last move, -1 for the one before */
export function switchVariation(offset) {
  const siblings = app.node.parent?.children ?? [];
  const node = siblings.at((siblings.indexOf(app.node) + offset) % siblings.length);
  return node && show({ node });
}

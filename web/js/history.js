// The one history of edits, for Undo and Redo. Moving through a game is no part of it.

/** @import { Node, Study } from "./study.js" */
/** @import { View } from "./types.js" */
import { app, keep, show, view } from "./app.js";

const KEPT_EDITS = 1000;

/** @typedef {{ target: object, before: object, after: object }} Change */
/** @typedef {{ changes: Change[], before: View, after: View, topic?: object }} Edit */
/** @typedef {<T extends Node | Study>(target: T, values: Partial<T>) => void} Setter */

/** @type {Edit[]} */
const done = [];
/** @type {Edit[]} */
let undone = [];

export const canUndo = () => done.length > 0;
export const canRedo = () => undone.length > 0;

/**
 * Makes one step of the history, saves it, and then shows it.
 * @param {(set: Setter) => { study?: Study, node: Node, tip?: Node }} work changes the study through
 * `set` alone, or gives another study; it says what to show
 * @param {object} [topic] edits running with the same one are one step, as the letters of a comment
 */
export async function edit(work, topic = undefined) {
  const before = view();
  /** @type {Change[]} */
  const changes = [];
  const { node, ...place } = work((target, after) => {
    const old = Object.entries(target).filter(([key]) => key in after);
    changes.push({ target, before: Object.fromEntries(old), after });
    Object.assign(target, after);
  });
  const study = place.study ?? app.study;
  if (changes.length === 0 && study === before.study) return show({ node, ...place });

  const after = { study, node, tip: place.tip ?? node.end() };
  const last = done.at(-1);
  if (topic && last?.topic === topic && undone.length === 0) last.changes.push(...changes);
  else done.push({ changes, before, after, topic });
  done.splice(0, done.length - KEPT_EDITS);
  undone = [];
  // An empty board is not worth a place among the recent studies.
  const isBare = !study.origin && study.root.children.length === 0 && !study.root.content.comment;
  const hasStones = study.start.black.length + study.start.white.length > 0;
  await settle(after, !isBare || hasStones || study.revision > 0);
}

/**
 * @param {View} shown
 * @param {boolean} hasChanged
 */
async function settle(shown, hasChanged) {
  if (hasChanged) await keep(shown);
  await show(shown);
}

export async function undo() {
  const last = done.pop();
  if (!last) return;
  for (const { target, before } of last.changes.toReversed()) Object.assign(target, before);
  undone.push(last);
  await settle(last.before, last.changes.length > 0);
}

export async function redo() {
  const next = undone.pop();
  if (!next) return;
  for (const { target, after } of next.changes) Object.assign(target, after);
  done.push(next);
  await settle(next.after, next.changes.length > 0);
}

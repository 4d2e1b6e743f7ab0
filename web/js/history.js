// Each study's history of edits, for Undo and Redo. Moving through a game is no part of it.

/** @import { Node, Study } from "./study.js" */
/** @import { View } from "./types.js" */
import { app, keep, show, view } from "./app.js";

const KEPT_EDITS = 1000;

/** @typedef {{ target: object, before: object, after: object }} Change */
/** @typedef {{ changes: Change[], before: View, after: View, topic?: object }} Edit */
/** @typedef {<T extends Node | Study>(target: T, values: Partial<T>) => void} Setter */

/** @type {WeakMap<Study, { done: Edit[], undone: Edit[] }>} */
const histories = new WeakMap();

/** That of the study shown. */
function edits() {
  const found = histories.get(app.study) ?? { done: [], undone: [] };
  histories.set(app.study, found);
  return found;
}

export const canUndo = () => edits().done.length > 0;
export const canRedo = () => edits().undone.length > 0;

/**
 * Makes one step of the history of the study shown, saves it, and then shows it.
 * @param {(set: Setter) => { node: Node, tip?: Node }} work changes the study through `set` alone,
 * and says what to show
 * @param {object} [topic] edits running with the same one are one step, as the letters of a comment
 */
export async function edit(work, topic = undefined) {
  const before = view();
  /** @type {Change[]} */
  const changes = [];
  const { node, tip } = work((target, after) => {
    const old = Object.entries(target).filter(([key]) => key in after);
    changes.push({ target, before: Object.fromEntries(old), after });
    Object.assign(target, after);
  });
  if (changes.length === 0) return show({ node, tip });

  const after = { study: app.study, node, tip: tip ?? node.end() };
  const { done, undone } = edits();
  const last = done.at(-1);
  if (topic && last?.topic === topic && undone.length === 0) {
    last.changes.push(...changes);
    last.after = after;
  } else {
    done.push({ changes, before, after, topic });
  }
  done.splice(0, done.length - KEPT_EDITS);
  undone.length = 0;
  await settle(after);
}

/** @param {View} changed */
async function settle(changed) {
  await keep(changed);
  await show(changed);
}

export async function undo() {
  const { done, undone } = edits();
  const last = done.pop();
  if (!last) return;
  for (const { target, before } of [...last.changes].reverse()) Object.assign(target, before);
  undone.push(last);
  await settle(last.before);
}

export async function redo() {
  const { done, undone } = edits();
  const next = undone.pop();
  if (!next) return;
  for (const { target, after } of next.changes) Object.assign(target, after);
  done.push(next);
  await settle(next.after);
}

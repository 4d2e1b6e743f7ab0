// The address holds the line on the board. The rest of each study (variations, comments, names)
// waits here, for Back and for a reload.

/** @import { Tree } from "./types.js" */
/** @import { Node } from "./study.js" */
import { readLink, writeLink } from "./link.js";
import { Study } from "./study.js";

const KEPT_STUDIES = 50;
const KEPT_NODES = 2_000_000;
const STORED_NODES = 30_000;
const STORE = "goren.studies.1";

/** @type {Map<string, Study>} the most recent last */
const studies = new Map();
let retry = 0;
/** Set from Back until the page has followed, so that a slow action cannot overwrite the address. */
let isUnread = false;
window.addEventListener("popstate", () => {
  isUnread = true;
});

/**
 * @param {Study} study
 * @param {Node} node
 * @param {Node} tip the end of the line
 * @param {boolean} isStep whether Back should come back to the address before
 */
export function writeAddress(study, node, tip, isStep) {
  studies.delete(study.id);
  studies.set(study.id, study);
  let nodes = 0;
  for (const [age, { id, bulk }] of [...studies.values()].reverse().entries()) {
    nodes += bulk;
    if (age >= KEPT_STUDIES || (age > 1 && nodes > KEPT_NODES)) studies.delete(id);
  }

  if (isUnread) return;
  const hash = writeLink({ start: study.start, moves: tip.moves(), at: node.depth });
  clearTimeout(retry);
  try {
    history[isStep ? "pushState" : "replaceState"](study.id, "", hash);
  } catch {
    // Tried again below.
  }
  // Browsers refuse or ignore changes that come too fast, as from an arrow key held down.
  if (location.hash !== hash)
    retry = window.setTimeout(writeAddress, 500, study, node, tip, isStep);
}

/** @throws {import("./link.js").LinkError} */
export function readAddress() {
  clearTimeout(retry);
  isUnread = false;
  const { start, moves, at } = readLink(location.hash);
  const study = studies.get(history.state) ?? new Study({ start });
  const tip = study.root.follow(moves);
  return { study, tip, node: tip.path()[at] ?? tip };
}

function store() {
  let room = STORED_NODES;
  /** @type {[string, Tree][]} */
  const stored = [];
  for (const study of [...studies.values()].reverse()) {
    if (study.bulk > room) continue;
    const tree = study.tree();
    if (tree.nodes.length > room) continue;
    room -= tree.nodes.length;
    stored.unshift([study.id, tree]);
  }
  try {
    sessionStorage.setItem(STORE, JSON.stringify(stored));
  } catch {
    // The address still holds the line.
  }
}

export function keepStudiesAcrossReloads() {
  window.addEventListener("pagehide", store);
  try {
    for (const [id, tree] of JSON.parse(sessionStorage.getItem(STORE) ?? "[]")) {
      studies.set(id, Object.assign(new Study(tree), { id }));
    }
  } catch {
    // The address still holds the line.
  }
}

// The address holds the line on the board, and the browser's history which study it is of. So Back
// goes to the study before, and undoes nothing.

/** @import { Place, View } from "./types.js" */
import { along, locate } from "./library.js";
import { readLink, writeLink } from "./link.js";
import { find, recent } from "./store.js";
import { lineNodes, Study } from "./study.js";

const LAST_STATE = "goren.address";

let retry = 0;
/** Set from Back until the page has followed, so that a slow action cannot overwrite the address. */
let isUnread = false;
window.addEventListener("popstate", () => {
  isUnread = true;
});

/**
 * Chrome drops the history's state if the address changes during a reload, as when goren moves just
 * then. So the tab keeps a copy.
 */
function stateBeforeReload() {
  const [load] = performance.getEntriesByType("navigation");
  if (!(load instanceof PerformanceNavigationTiming) || load.type !== "reload") return null;
  try {
    return JSON.parse(sessionStorage.getItem(LAST_STATE) ?? "null");
  } catch {
    return null;
  }
}

/** Only for the first address. A later one without a state is a link. */
let spareState = stateBeforeReload();

/**
 * @param {View} view
 * @returns {Place}
 */
export const placeOf = ({ node, tip }) => ({ turns: tip.turns(), at: node.depth });

/** @param {View} view */
const linkTo = ({ study, node, tip }) =>
  writeLink({ start: study.start, moves: tip.moves(), at: node.depth });

/**
 * @param {View} view
 * @param {boolean} isStep whether Back should come back to the address before
 */
export function writeAddress(view, isStep) {
  if (isUnread) return;
  const { study, node } = view;
  const hash = linkTo(view);
  const isPlaying = study.sitting !== undefined && node === study.root.end();
  clearTimeout(retry);
  const state = { id: study.id, ...placeOf(view), isPlaying };
  try {
    history[isStep ? "pushState" : "replaceState"](state, "", hash);
    sessionStorage.setItem(LAST_STATE, JSON.stringify(state));
  } catch {
    // The address is tried again below, and the copy is only a spare.
  }
  // Browsers refuse or ignore changes that come too fast, as from an arrow key held down.
  if (location.hash !== hash) retry = window.setTimeout(writeAddress, 500, view, isStep);
}

/**
 * A saved study, where it was last changed.
 * @param {string} id
 * @returns {Promise<View | undefined>}
 */
export async function viewOf(id) {
  const found = await find(id);
  if (!found) return undefined;
  const { study, place } = found;
  const end = study.root.end();
  return locate(study, place ?? placeOf({ study, node: end, tip: end }));
}

/**
 * The study that the address names; with a bare address, the latest.
 * @returns {Promise<View>}
 * @throws {import("./link.js").LinkError}
 */
export async function readAddress() {
  clearTimeout(retry);
  isUnread = false;
  const state = history.state ?? spareState;
  spareState = null;
  const { start, moves, at } = readLink(location.hash);
  // The released page kept only the study's id here.
  const study = state && (await find(state.id ?? state))?.study;
  if (study && state.isPlaying) {
    // goren may have moved while the page was being left, too late for the address.
    const end = study.root.end();
    return { study, node: end, tip: end };
  }
  if (study) {
    const placed = await locate(study, { turns: state.turns ?? [], at });
    if (placed.tip.moves().join() === moves.join()) return placed;
    // The variations have been reordered or cut since.
    const tip = study.nodeAt(moves) ?? (await along(study, study.root, moves));
    return locate(study, { turns: tip.turns(), at });
  }
  const latest = location.hash.length <= 1 && (await recent())[0];
  const nodes = lineNodes(moves);
  return (
    (latest && (await viewOf(latest.id))) ||
    locate(new Study({ start, nodes }), { turns: moves.map(() => 0), at })
  );
}

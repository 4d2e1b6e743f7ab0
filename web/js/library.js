// A large record stays with goren, and is read as it is walked.

/** @import { Node, Study } from "./study.js" */
/** @import { Lane, Origin, Place } from "./types.js" */
import { ask, isGone } from "./api.js";
import { t } from "./i18n.js";
import { fileOf } from "./store.js";
import { busy } from "./toast.js";

/** @type {WeakMap<Study, number>} the number under which goren holds each study's record */
export const held = new WeakMap();

/**
 * @param {Origin} origin
 * @returns {`open?${string}`}
 */
export const openRoute = ({ query, index, part }) => `open?${query}&index=${index}&part=${part}`;

/**
 * Makes a request that names the study's library, and hands goren the file again if it has lost it.
 * @template T
 * @param {Study} study
 * @param {(library: number | undefined) => Promise<T>} request
 * @param {Lane} [lane] if it is for a search
 */
export async function withLibrary(study, request, lane) {
  const { origin } = study;
  if (!origin?.isLibrary) return request(undefined);
  try {
    if (held.has(study)) return await request(held.get(study));
  } catch (error) {
    if (!isGone(error)) throw error;
  }
  const reopen = async () => ask(openRoute(origin), await fileOf(origin), lane);
  const { library } = await busy(t("reading", { name: origin.name }), reopen);
  if (library !== undefined) held.set(study, library);
  return request(library);
}

/**
 * Makes sure that `node` has its children.
 * @param {Study} study
 * @param {Node} node
 */
export async function read(study, node) {
  if (node.unread === undefined) return node;
  const branch = await withLibrary(study, (library) =>
    ask("branch", { library, node: node.unread }),
  );
  node.unread = undefined;
  return node.grow(branch.nodes);
}

/**
 * The end of the line from `node`.
 * @param {Study} study
 * @param {Node} node
 */
export async function readLine(study, node) {
  let end = node.end();
  while (end.unread !== undefined) end = (await read(study, end)).end();
  return end;
}

/**
 * The last node of those that the tree has along `moves`.
 * @param {Study} study
 * @param {Node} from
 * @param {string[]} moves
 */
export async function along(study, from, moves) {
  let node = await read(study, from);
  for (const move of moves) {
    const child = node.children.find((child) => child.move === move);
    if (!child) break;
    node = await read(study, child);
  }
  return node;
}

/**
 * @param {Study} study
 * @param {Place} place
 */
export async function locate(study, { turns, at }) {
  let tip = study.root;
  for (const turn of turns) {
    const child = (await read(study, tip)).children[turn];
    if (!child) break;
    tip = child;
  }
  return { study, tip, node: tip.path()[at] ?? tip };
}

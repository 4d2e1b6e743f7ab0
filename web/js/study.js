// A game with its variations, and what is known of its positions.

/** @import { Color, Info, Position } from "./keys.js" */
/** @import { Content, Known, Origin, Review, Tree, TreeNode } from "./types.js" */
import { PASS, turnAfter } from "./points.js";

/** The SGF property that makes a study a game against goren. */
export const SITTING = "SITTING";

/** A move in the tree. The root has none. `content` and `children` are replaced, never changed. */
export class Node {
  /**
   * @param {Node | null} parent
   * @param {Omit<TreeNode, "parent">} keys
   */
  constructor(parent, { unread, reviews = {}, ...content }) {
    this.parent = parent;
    /** @type {Content} */
    this.content = content;
    /** @type {number} the number of moves from the start */
    this.depth = parent ? parent.depth + 1 : 0;
    /** @type {Node[]} the first continues the line, unless that `ends` here */
    this.children = [];
    /** Its place in the library, while its children have not been read from there. */
    this.unread = unread;
    /** @type {Record<string, Review>} of the line up to here, by the study's `board` */
    this.reviews = reviews;
  }

  get move() {
    return this.content.move ?? PASS;
  }

  /** @returns {Node | undefined} */
  get next() {
    return this.content.ends ? undefined : this.children[0];
  }

  /** Whether it has a child other than the one that continues the line. */
  get hasVariations() {
    return this.children.length > (this.next ? 1 : 0);
  }

  /** The nodes from the root to this one; each stands at the index of its depth. */
  path() {
    const path = [];
    for (let /** @type {Node | null} */ node = this; node; node = node.parent) path.push(node);
    return path.reverse();
  }

  /** The moves that lead here from the node at `depth`. */
  moves(depth = 0) {
    return this.path()
      .slice(depth + 1)
      .map((node) => node.move);
  }

  /** Which child is taken at each step from the root. Two variations may begin with one move. */
  turns() {
    return this.path().flatMap((node) => node.parent?.children.indexOf(node) ?? []);
  }

  /** The last node of the line from here. */
  end() {
    let /** @type {Node} */ node = this;
    while (node.next) node = node.next;
    return node;
  }

  isOnMainLine() {
    return this.path().every((node) => !node.parent || node.parent.next === node);
  }

  /**
   * Takes the nodes below the first of `nodes`, which stands for this one.
   * @param {TreeNode[]} nodes
   */
  grow(nodes) {
    /** @type {Node[]} */
    const made = [this];
    for (const { parent = 0, ...keys } of nodes.slice(1)) {
      const node = new Node(made[parent] ?? this, keys);
      node.parent?.children.push(node);
      made.push(node);
    }
    return this;
  }
}

/**
 * The nodes of a tree that is one line.
 * @param {string[]} moves
 * @returns {TreeNode[]}
 */
export const lineNodes = (moves) => [{}, ...moves.map((move, parent) => ({ move, parent }))];

export const newId = () => crypto.getRandomValues(new BigUint64Array(1)).join("");

export class Study {
  /**
   * @param {Tree} tree
   * @param {Origin} [origin]
   */
  constructor({ start, info = {}, nodes = [] }, origin = undefined, id = newId()) {
    this.id = id;
    this.start = start;
    /** @type {Info} */
    this.info = info;
    this.origin = origin;
    this.root = new Node(null, nodes[0] ?? {}).grow(nodes);
    /** @type {Record<string, Known>} by position; see answers.js */
    this.known = {};
    /** The tag of the saved state that this tab last read or wrote; 0 if there is none. */
    this.revision = 0;
    /** Changes with the tree's moves, and comes back with Undo. An audit is of one version. */
    this.version = "";
    /** @type {string | undefined} the one that the user has given it */
    this.name = undefined;
    /** @type {import("./i18n.js").TextKey | undefined} why its last change is not saved */
    this.unsaved = undefined;
  }

  /** Whether it is an empty board and nothing more. */
  get isBlank() {
    const hasStones = this.start.black.length + this.start.white.length > 0;
    const { comment, other } = this.root.content;
    const hasNotes = this.root.children.length > 0 || comment || other?.length;
    return !(hasStones || hasNotes || this.origin || this.name);
  }

  /** Whether its file has the comments of a review. */
  get wasReviewed() {
    return Boolean(this.root.content.other?.some(([name]) => name === "REVIEW"));
  }

  /** Who goren is and what was done in the opening, if it is a game against goren. */
  get sitting() {
    return this.root.content.other?.find(([name]) => name === SITTING)?.[1];
  }

  /** Where its puzzle is set, if it is one. A book gives that as stones, or as the moves to it. */
  get puzzle() {
    const hasTask = this.info.task && this.info.task !== "free-play";
    if (!hasTask && !this.origin?.isProblem) return undefined;
    return this.start.black.length + this.start.white.length > 0 ? this.root : this.root.end();
  }

  get board() {
    return `${this.start.rule} ${this.start.size}`;
  }

  /** Every node that has been read, each after its parent. */
  nodes() {
    const nodes = [this.root];
    for (const node of nodes) for (const child of node.children) nodes.push(child);
    return nodes;
  }

  /** @returns {Required<Tree>} */
  tree() {
    const places = new Map(this.nodes().map((node, index) => [node, index]));
    const nodes = [...places.keys()].map(({ content, parent, unread, reviews }) => ({
      ...content,
      ...(parent && { parent: places.get(parent) }),
      ...(unread !== undefined && { unread }),
      ...(Object.keys(reviews).length > 0 && { reviews }),
    }));
    return { start: this.start, info: this.info, nodes };
  }

  /**
   * Whether `node` is part of the tree now.
   * @param {Node} node
   */
  has(node) {
    return node.path()[0] === this.root && !node.turns().includes(-1);
  }

  /**
   * The node that `moves` lead to, among those that have been read.
   * @param {string[]} moves
   */
  nodeAt(moves) {
    // Two variations may begin with one move.
    let reached = [this.root];
    for (const move of moves) {
      reached = reached.flatMap((node) => node.children).filter((child) => child.move === move);
    }
    return reached[0];
  }

  /**
   * Whose turn it is after `depth` moves.
   * @param {number} depth
   */
  turn(depth) {
    return turnAfter(this.start.to_move, depth);
  }

  /**
   * The position at `node`, as goren takes it.
   * @param {Node} node
   */
  game(node) {
    return { ...this.start, moves: node.moves() };
  }

  /** @param {Node} node */
  stones(node) {
    /** @type {Map<string, { color: Color, number?: number }>} */
    const stones = new Map();
    for (const point of this.start.black) stones.set(point, { color: "black" });
    for (const point of this.start.white) stones.set(point, { color: "white" });
    for (const [ply, move] of node.moves().entries()) {
      if (move === PASS || stones.has(move)) continue;
      stones.set(move, { color: this.turn(ply), number: ply + 1 });
    }
    return stones;
  }

  /**
   * The position at `node`, as set-up stones.
   * @param {Node} node
   */
  frozen(node) {
    const start = { ...emptyStart(this.start), to_move: this.turn(node.depth) };
    for (const [point, { color }] of this.stones(node)) start[color].push(point);
    return start;
  }
}

/**
 * @param {Pick<Position, "rule" | "size">} like
 * @returns {Position}
 */
export const emptyStart = ({ rule, size }) => ({
  rule,
  size,
  black: [],
  white: [],
  to_move: "black",
});

/**
 * The same for every order of the set-up stones.
 * @param {Position} start
 */
export const startKey = ({ rule, size, black, white, to_move }) =>
  [rule, size, [...black].sort(), [...white].sort(), to_move].join(" ");

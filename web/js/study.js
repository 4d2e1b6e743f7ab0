// A game with its variations.

/** @import { Color, Info, Start, Tree, TreeNode } from "./types.js" */
import { PASS, turnAfter } from "./points.js";

/** @type {WeakMap<Node, Node[]>} deleted branches, which come back whole when played again */
const removed = new WeakMap();

/** A move in the tree. The root has none. */
export class Node {
  /**
   * @param {Node | null} parent
   * @param {Omit<TreeNode, "parent">} content
   */
  constructor(parent, content) {
    this.parent = parent;
    this.content = content;
    /** @type {number} the number of moves from the start */
    this.depth = parent ? parent.depth + 1 : 0;
    /** @type {Node[]} the first is the main line */
    this.children = [];
  }

  get move() {
    return this.content.move ?? PASS;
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

  /** The last node of the main line from here. */
  end() {
    let /** @type {Node} */ node = this;
    while (node.children[0]) node = node.children[0];
    return node;
  }

  /**
   * The node that `moves` lead to. Those that the tree lacks become a variation.
   * @param {string[]} moves
   */
  follow(moves) {
    let /** @type {Node} */ node = this;
    for (const move of moves) {
      let child = node.children.find((child) => child.move === move);
      if (!child) {
        child = removed.get(node)?.findLast((old) => old.move === move) ?? new Node(node, { move });
        node.children.push(child);
      }
      node = child;
    }
    return node;
  }

  /** @param {Node} child */
  remove(child) {
    this.children = this.children.filter((other) => other !== child);
    removed.set(this, [...(removed.get(this) ?? []), child]);
  }
}

export class Study {
  /** @param {Tree} tree */
  constructor({ start, info = {}, nodes = [] }) {
    this.id = `${Date.now()}${Math.random()}`;
    this.start = start;
    /** The number of nodes that it came with. */
    this.bulk = nodes.length;
    /** @type {Info} */
    this.info = info;
    this.root = new Node(null, nodes[0] ?? {});
    const made = [this.root];
    for (const { parent: index = 0, ...content } of nodes.slice(1)) {
      const node = new Node(made[index] ?? this.root, content);
      node.parent?.children.push(node);
      made.push(node);
    }
  }

  /** @returns {Required<Tree>} */
  tree() {
    /** @type {TreeNode[]} */
    const nodes = [this.root.content];
    const queue = [this.root];
    for (const [parent, node] of queue.entries()) {
      for (const child of node.children) {
        nodes.push({ ...child.content, parent });
        queue.push(child);
      }
    }
    return { start: this.start, info: this.info, nodes };
  }

  /**
   * Whose turn it is after `depth` moves.
   * @param {number} depth
   */
  turn(depth) {
    return turnAfter(this.start.to_move, depth);
  }

  /**
   * The position at `node`, as the server takes it.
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
}

/**
 * @param {Pick<Start, "rule" | "size">} like
 * @returns {Start}
 */
export const emptyStart = ({ rule, size }) => ({
  rule,
  size,
  black: [],
  white: [],
  to_move: "black",
});

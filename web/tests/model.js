// A plain model of the page's studies, which copies a whole tree at each edit.

/** What the browser keeps. No save may replace a state that its tab has not seen. */
export class Shelf {
  /** By id, the last changed last. */
  rows = new Map();

  save(study) {
    const row = this.rows.get(study.id);
    if (row && (row !== study.saved || row.removed)) study.id = Symbol();
    this.rows.delete(study.id);
    study.saved = study.isBlank ? null : { id: study.id, state: structuredClone(study.state) };
    if (study.saved) this.rows.set(study.id, study.saved);
  }

  /** The last changed first. */
  all() {
    return [...this.rows.values()].reverse();
  }

  read(row) {
    const state = structuredClone(row.state);
    return Object.assign(new Model(this), { id: row.id, saved: row, state });
  }

  /** The study of a link, which is not saved. */
  fromLine(moves) {
    const study = new Model(this);
    for (const move of moves) {
      study.node.goesOn = true;
      study.node.children.push({ move, comment: "", children: [], goesOn: false });
      study.state.line.push(0);
    }
    return study;
  }
}

/** One study in one tab. */
export class Model {
  /** A node `goesOn` if its first child continues the line. `line` has the index of each move. */
  state = { root: { comment: "", children: [], goesOn: false }, line: [] };
  done = [];
  undone = [];
  id = Symbol();
  /** The saved state that it was read from, or last written to. */
  saved = null;

  constructor(shelf) {
    this.shelf = shelf;
  }

  get isBlank() {
    return this.state.root.children.length === 0;
  }

  /** The moves on the board. */
  moves() {
    return this.path().flatMap((node) => node.move ?? []);
  }

  /** Goes to the end of as many of `moves` as the tree has. */
  follow(moves) {
    this.state.line = [];
    for (const move of moves) {
      const index = this.node.children.findIndex((child) => child.move === move);
      if (index < 0) break;
      this.state.line.push(index);
    }
  }

  path(line = this.state.line) {
    const path = [this.state.root];
    for (const index of line) path.push(path.at(-1).children[index]);
    return path;
  }

  get node() {
    return this.path().at(-1);
  }

  isMain() {
    const path = this.path();
    return this.state.line.every((index, depth) => index === 0 && path[depth].goesOn);
  }

  edit(change) {
    const before = structuredClone(this.state);
    change();
    this.done.push([before, structuredClone(this.state)]);
    this.undone = [];
    this.shelf.save(this);
  }

  play(move) {
    const { node } = this;
    const known = node.children.findIndex((child) => child.move === move);
    if (known >= 0) return this.state.line.push(known);
    this.edit(() => {
      const index = node.goesOn ? node.children.length : 0;
      node.children.splice(index, 0, { move, comment: "", children: [], goesOn: false });
      node.goesOn = true;
      this.state.line.push(index);
    });
  }

  delete() {
    this.edit(() => {
      const wasMain = this.isMain();
      const index = this.state.line.pop();
      this.node.children.splice(index, 1);
      this.node.goesOn &&= !wasMain && this.node.children.length > 0;
    });
  }

  promote() {
    this.edit(() => {
      const path = this.path();
      for (const [depth, index] of this.state.line.entries()) {
        path[depth].children.unshift(...path[depth].children.splice(index, 1));
        path[depth].goesOn = true;
      }
      this.state.line.fill(0);
    });
  }

  step(from, to, side) {
    to.push(from.pop());
    this.state = structuredClone(to.at(-1)[side]);
    this.shelf.save(this);
  }
}

/** A tree as an SGF has it, from the first move on. */
export function textOf({ move, comment, children, goesOn }, depth = 0) {
  const place = move && move[0] + String.fromCharCode(112 - Number(move.slice(1)));
  const own = (move ? `;${"WB"[depth % 2]}[${place}]` : "") + (comment && `C[${comment}]`);
  const lines = children.map((child) => textOf(child, depth + 1));
  if (!goesOn && lines.length > 0) lines.unshift(";");
  return own + (lines.length === 1 ? lines[0] : lines.map((line) => `(${line})`).join(""));
}

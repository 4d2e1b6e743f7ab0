// Random edits, undos, reloads and removals in two tabs, beside a plain model. Nothing may be lost.

import assert from "node:assert/strict";
import { scenario } from "./browser.js";
import { Model, Shelf, textOf } from "./model.js";

const STEPS = 160;
/** No five can be made of these. */
const POINTS = ["a1", "c2", "e5", "h8", "k3", "m12", "b14"];
const WEIGHTS = {
  play: 8,
  back: 3,
  delete: 1,
  promote: 2,
  comment: 2,
  undo: 4,
  redo: 2,
  reload: 1,
  switchTab: 3,
  solve: 1,
  new: 1,
  open: 2,
  remove: 1,
  restore: 1,
};

class Walk {
  shelf = new Shelf();

  constructor(seed, users) {
    this.random = seed;
    // A tab holds the studies that it has shown, each with its own Undo.
    this.tabs = users.map((user) => ({ user, study: new Model(this.shelf), held: [] }));
  }

  get user() {
    return this.tabs[0].user;
  }

  get study() {
    return this.tabs[0].study;
  }

  below(n) {
    this.random = (this.random * 48271) % 2147483647;
    return this.random % n;
  }

  show(study) {
    this.tabs[0].held.push(this.study);
    this.tabs[0].study = study;
  }

  async press(selector, index = 0) {
    await this.user.page.locator(selector).nth(index).dispatchEvent("click");
    await this.user.settled();
  }

  /** Presses a button in a random one of the first `rows` of the Open dialog, and gives that row. */
  async pressInList(rows, selector) {
    if (rows.length === 0) return null;
    const index = this.below(Math.min(rows.length, 5));
    await this.press("#open");
    await this.press(selector, index);
    await this.user.keys("Escape");
    return rows[index];
  }

  kept() {
    return this.shelf.all().filter((row) => !row.removed);
  }

  async play() {
    const free = POINTS.filter((point) => !this.study.moves().includes(point));
    const move = free[this.below(free.length || 1)];
    if (!move) return;
    this.study.play(move);
    await this.user.click(move);
  }

  async back() {
    this.study.state.line.pop();
    await this.press("#back");
  }

  async delete() {
    if (this.study.moves().length === 0) return;
    this.study.delete();
    await this.press("#delete");
  }

  async promote() {
    // The page promotes the line to its end, which the model knows only at a leaf.
    if (this.study.isMain() || this.study.node.children.length > 0) return;
    this.study.promote();
    await this.press("#promote");
  }

  async comment() {
    if (this.study.moves().length === 0) return;
    const text = `note${this.below(1e6)}`;
    this.study.edit(() => Object.assign(this.study.node, { comment: text }));
    await this.user.page.locator("#comment").fill(text);
    await this.user.page.locator("#comment").blur();
    await this.user.settled();
  }

  async undo() {
    const { done, undone } = this.study;
    if (done.length > 0) this.study.step(done, undone, 0);
    await this.user.keys("Control+z");
  }

  async redo() {
    const { done, undone } = this.study;
    if (undone.length > 0) this.study.step(undone, done, 1);
    await this.user.keys("Control+y");
  }

  async reload() {
    const row = this.kept().find(({ id }) => id === this.study.id);
    const address = new URLSearchParams(new URL(this.user.page.url()).hash);
    const line = address.get("moves")?.match(/[a-o]\d+/g) ?? [];
    const study = row ? this.shelf.read(row) : this.shelf.fromLine(line);
    study.follow(this.study.moves());
    Object.assign(this.tabs[0], { study, held: [] });
    await this.user.reload();
  }

  async switchTab() {
    this.tabs.reverse();
    await this.user.page.bringToFront();
  }

  async solve() {
    if (!this.study.saved) this.shelf.save(this.study);
    await this.user.page.locator("#solve-mode").selectOption("vcf");
    await this.press("#solve-run");
    await this.user.page.getByRole("button", { name: "Solve" }).waitFor();
    await this.user.settled();
  }

  async new() {
    if (!this.study.saved && !this.study.isBlank) this.shelf.save(this.study);
    this.show(new Model(this.shelf));
    await this.press("#new");
  }

  async open() {
    const row = await this.pressInList(this.kept(), "#recent .study");
    if (!row) return;
    const own = [this.study, ...this.tabs[0].held].find((study) => study.saved === row);
    this.show(own ?? this.shelf.read(row));
    this.study.state.line = [...row.state.line];
  }

  async remove() {
    const row = await this.pressInList(this.kept(), "#recent [aria-label^=Remove]");
    if (!row) return;
    row.removed = performance.now();
    if (row.id === this.study.id) this.show(new Model(this.shelf));
  }

  async restore() {
    const removed = this.shelf.all().filter((row) => row.removed);
    removed.sort((one, other) => other.removed - one.removed);
    const row = await this.pressInList(removed, "#removed [aria-label^=Restore]");
    if (row) row.removed = undefined;
  }
}

/** The trees that the browser has, the last changed first. */
async function savedTrees(user) {
  const { recent, studies } = await user.stored();
  const rows = Object.values(recent).sort((one, other) => other.saved - one.saved);
  return rows.map(({ id, removed }) => {
    const nodes = studies[id].tree.nodes.map((node) => ({ comment: "", children: [], ...node }));
    for (const node of nodes.slice(1)) nodes[node.parent].children.push(node);
    for (const node of nodes) node.goesOn = !node.ends;
    return { text: textOf(nodes[0]), isRemoved: Boolean(removed) };
  });
}

const ACTIONS = Object.entries(WEIGHTS).flatMap(([name, weight]) => Array(weight).fill(name));

for (const [seed, only] of [
  [1, "server"],
  [2, "site"],
]) {
  scenario(
    `a random walk over edits, tabs, reloads and undo loses nothing, seed ${seed}`,
    async (first) => {
      await first.visit();
      const walk = new Walk(seed, [first, await first.anotherTab()]);
      const log = [];
      for (let step = 1; step <= STEPS; step++) {
        log.push(ACTIONS[walk.below(ACTIONS.length)]);
        await walk[log.at(-1)]();
        const expected = walk.shelf
          .all()
          .map(({ state, removed }) => ({ text: textOf(state.root), isRemoved: Boolean(removed) }));
        assert.deepEqual(await savedTrees(walk.user), expected, log.join(" "));
        await walk.user.seesOnBoard(".stone", walk.study.moves().join(" "));
        if (step % 20 > 0) continue;
        const { text } = await walk.user.exported();
        const moves = text.replace(/\s/g, "").replace(/^\(;[^;()]*|\)$/g, "");
        assert.equal(moves, textOf(walk.study.state.root), log.join(" "));
      }
    },
    { only },
  );
}

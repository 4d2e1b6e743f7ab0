// The Set up tab: any stones, and either side to move. Each edit begins a new study.

/** @import { Node } from "../study.js" */
/** @import { Color, Panel, Start } from "../types.js" */
import { act, app, load } from "../app.js";
import { byId, onClick, typed } from "../dom.js";
import { t } from "../i18n.js";
import { fits, PASS } from "../points.js";
import { emptyStart, Study } from "../study.js";
import { say } from "../toast.js";

const COLORS = /** @type {const} */ (["black", "white"]);

/** @type {{ study: Study, node: Node }[]} the boards that the edits have passed through */
let edits = [];
const place = () => edits.findIndex(({ study }) => study === app.study);

/** The position shown, as set-up stones. */
function frozen() {
  const { study, node } = app;
  const start = { ...emptyStart(study.start), to_move: study.turn(node.depth) };
  for (const [point, { color }] of study.stones(node)) start[color].push(point);
  return start;
}

/** @param {Start} start */
async function edit(start) {
  const before = [...edits.slice(0, Math.max(place(), 0)), { study: app.study, node: app.node }];
  await load(new Study({ start }));
  edits = [...before, { study: app.study, node: app.node }];
  app.render();
}

/** @returns {Color | null} null for the eraser */
function brush() {
  const chosen = document.querySelector("[name=brush]:checked")?.getAttribute("value");
  return COLORS.find((color) => color === chosen) ?? null;
}

for (const color of COLORS) {
  byId(`turn-${color}`).addEventListener("change", () => {
    act(() => edit({ ...frozen(), to_move: color }));
  });
}
onClick("setup-clear", () => act(() => edit(emptyStart(app.study.start))));

/** @type {Panel} */
export const setupPanel = {
  render() {
    typed(`turn-${app.study.turn(app.node.depth)}`, HTMLInputElement).checked = true;
  },
  brush,
  async choose(point) {
    if (point === PASS) return;
    if (!fits(point, app.study.start.size)) return say(t("offBoard", { point }));
    const [start, color] = [frozen(), brush()];
    const isSame = color && start[color].includes(point);
    for (const side of COLORS) start[side] = start[side].filter((other) => other !== point);
    if (color && !isSame) start[color].push(point);
    await edit(start);
  },
  step(offset) {
    const target = place() >= 0 && edits[place() + offset];
    return target ? () => load(target.study, target.node) : null;
  },
};

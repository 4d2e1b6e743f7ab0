// The Set up tab: any stones, and either side to move.

/** @import { Color } from "../keys.js" */
/** @import { Panel } from "../types.js" */
import { act, app } from "../app.js";
import { byId, onClick, typed } from "../dom.js";
import { newGame, setUp } from "../edits.js";
import { t } from "../i18n.js";
import { fits, PASS } from "../points.js";
import { say } from "../toast.js";

const COLORS = /** @type {const} */ (["black", "white"]);

const frozen = () => app.study.frozen(app.node);

/** @returns {Color | null} null for the eraser */
function brush() {
  const chosen = document.querySelector("[name=brush]:checked")?.getAttribute("value");
  return COLORS.find((color) => color === chosen) ?? null;
}

for (const color of COLORS) {
  byId(`turn-${color}`).addEventListener("change", () => {
    act(() => setUp({ ...frozen(), to_move: color }));
  });
}
onClick("setup-clear", () => act(newGame));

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
    if (!color && !app.study.stones(app.node).has(point)) return;
    for (const side of COLORS) start[side] = start[side].filter((other) => other !== point);
    if (color && !isSame) start[color].push(point);
    await setUp(start);
  },
};

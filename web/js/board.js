// Draws the board. A point is one unit wide, and a1 is at the bottom left.

/** @import { Color } from "./keys.js" */
import { fill, svg, typed } from "./dom.js";
import { letter, PASS, placeOf, pointAt, turnAfter } from "./points.js";

/** @typedef {{ color: Color, number?: number }} Stone */
/**
 * @typedef {object} Mark
 * @property {string} point
 * @property {string} kind
 * @property {string} [tip]
 * @property {string} [text]
 * @property {keyof typeof OUTLINES} [shape] if it is no circle
 * @property {keyof typeof RADII} [radius]
 */
/**
 * @typedef {object} Picture
 * @property {number} size
 * @property {Map<string, Stone>} stones
 * @property {boolean} numbered
 * @property {string | null} last the point of the last move
 * @property {string[]} row the winning row
 * @property {Mark[]} marks
 * @property {{ first: Color, moves: string[] } | null} line shown as faint, numbered stones
 */

export const board = typed("board", SVGSVGElement);
/** @param {string} name */
const layer = (name) => typed(`layer-${name}`, SVGGElement);
let size = 0;

/** @param {string} point */
function centre(point) {
  const { column, row } = placeOf(point);
  return { x: column, y: size - 1 - row };
}

/**
 * @param {string} point
 * @param {string} kind
 * @param {import("./dom.js").Child[]} shapes
 */
function at(point, kind, ...shapes) {
  const { x, y } = centre(point);
  return svg(
    "g",
    { class: kind, "data-point": point, transform: `translate(${x} ${y})` },
    ...shapes,
  );
}

/**
 * Browsers round tiny font sizes, so text is set large and scaled down.
 * @param {string} text
 */
const caption = (text, x = 0, y = 0, scale = text.length > 2 ? 0.033 : 0.041) =>
  svg("text", { transform: `translate(${x} ${y}) scale(${scale})`, dy: "0.35em" }, text);

function drawGrid() {
  const last = size - 1;
  const margin = 0.85 + size * 0.016;
  const side = last + 2 * margin;
  board.setAttribute("viewBox", `${-margin} ${-margin} ${side} ${side}`);
  const steps = [...Array(size).keys()];
  const inset = size < 13 ? 2 : 3;
  const corners = size < 9 ? [] : [inset, last - inset];
  const stars = corners.flatMap((x) => corners.map((y) => ({ cx: x, cy: y })));
  if (size % 2 === 1) stars.push({ cx: last / 2, cy: last / 2 });
  const away = 0.24 + margin / 2;
  const scale = 0.019 + size * 0.0009;
  fill(
    layer("grid"),
    svg("path", { d: steps.map((step) => `M0 ${step}H${last}M${step} 0V${last}`).join("") }),
    svg("rect", { width: last, height: last }),
    ...stars.map((star) => svg("circle", { ...star, r: 0.09 })),
    ...steps.map((step) => caption(letter(step), step, last + away, scale)),
    ...steps.map((step) => caption(String(size - step), -away, step, scale)),
  );
}

const RADII = { small: 0.12, usual: 0.19, large: 0.33 };

const OUTLINES = {
  cross: "M-.2-.2.2.2M.2-.2-.2.2",
  square: "M-.38-.38h.76v.76h-.76z",
  diamond: "M0-.48.48 0 0 .48-.48 0z",
};

/** @param {Mark} mark */
function drawMark({ point, kind, tip, text, shape: outline, radius = "usual" }) {
  const shape = outline
    ? svg("path", { d: OUTLINES[outline] })
    : svg("circle", { r: RADII[text ? "large" : radius] });
  const target = svg("rect", { x: -0.5, y: -0.5, width: 1, height: 1 });
  const title = tip && svg("title", {}, tip);
  return at(point, `mark ${kind}`, title, target, shape, text && caption(text));
}

/** @param {string[]} row */
function drawRow(row) {
  return row.map((point) => at(point, "winning", svg("circle", { r: 0.46 })));
}

/** @param {Picture} picture */
export function drawBoard(picture) {
  if (picture.size !== size) {
    size = picture.size;
    drawGrid();
  }
  const { line } = picture;
  const labelled = new Set(picture.marks.filter((mark) => mark.text).map((mark) => mark.point));
  const stones = [...picture.stones].map(([point, { color, number }]) => {
    const numbered = picture.numbered && number && !line && !labelled.has(point);
    const isLast = point === picture.last;
    return at(
      point,
      `stone ${color}${isLast ? " last" : ""}`,
      svg("circle", { class: "shadow", r: 0.47, cx: 0.03, cy: 0.05 }),
      svg("circle", { class: "body", r: 0.465 }),
      numbered ? caption(String(number)) : isLast && svg("circle", { class: "dot", r: 0.12 }),
    );
  });
  const ghosts = line?.moves.map(
    (move, ply) =>
      move !== PASS &&
      at(
        move,
        `ghost ${turnAfter(line.first, ply)}${ply === 0 ? " first" : ""}`,
        svg("circle", { class: "body", r: 0.4 }),
        caption(String(ply + 1)),
      ),
  );
  const marks = picture.marks.filter((mark) => !line?.moves.includes(mark.point));
  fill(layer("stones"), ...stones, ...drawRow(picture.row));
  fill(layer("marks"), ...(ghosts ?? []), ...marks.map(drawMark));
}

/** @param {[string, string][]} lines the two ends of each */
export function drawFoulLines(lines) {
  const shapes = lines.map((ends) => {
    const [from, to] = [centre(ends[0]), centre(ends[1])];
    const place = { x1: from.x, y1: from.y, x2: to.x, y2: to.y };
    return svg("line", { class: "foul", "data-point": ends.join("-"), ...place });
  });
  fill(layer("fouls"), ...shapes);
}

/**
 * Shows where a click or Enter would play.
 * @param {string | null} point
 * @param {Color | null} color of the stone that would be placed
 * @param {boolean} framed
 */
export function drawCursor(point, color, framed) {
  const frame = { class: "frame", x: -0.5, y: -0.5, width: 1, height: 1, rx: 0.14 };
  const shapes = [
    color && svg("circle", { class: "body", r: 0.465 }),
    framed && svg("rect", frame),
  ];
  fill(layer("cursor"), point && at(point, `cursor ${color ?? ""}`, ...shapes));
}

/**
 * The point under the pointer, if any.
 * @param {MouseEvent} event
 */
export function pointUnder({ clientX, clientY }) {
  const { x, y } = new DOMPoint(clientX, clientY).matrixTransform(board.getScreenCTM()?.inverse());
  const [column, row] = [Math.round(x), size - 1 - Math.round(y)];
  return Math.min(column, row) >= 0 && Math.max(column, row) < size ? pointAt(column, row) : null;
}

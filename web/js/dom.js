// Building elements. Strings only ever become text nodes, so a file's text cannot become markup.

/** @typedef {Record<string, string | number | boolean | undefined | (() => unknown)>} Attributes */
/** @typedef {Node | string | false | null | undefined} Child */

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes a function listens for the event that its key names
 * @param {Child[]} children
 */
function build(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element.addEventListener(name, () => value());
    else if (value === true) element.setAttribute(name, "");
    else if (value !== false && value !== undefined) element.setAttribute(name, String(value));
  }
  element.append(...present(children));
  return element;
}

/** @param {Child[]} children */
const present = (children) => /** @type {(Node | string)[]} */ (children.filter(Boolean));

/**
 * @template {keyof HTMLElementTagNameMap} K
 * @param {K} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function html(tag, attributes = {}, ...children) {
  return build(document.createElement(tag), attributes, children);
}

/**
 * @param {string} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export function svg(tag, attributes = {}, ...children) {
  return build(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
export const button = (attributes, ...children) =>
  html("button", { type: "button", ...attributes }, ...children);

/** @param {string} color */
export const stoneIcon = (color) =>
  html("span", { class: `stone-icon ${color}`, "aria-hidden": "true" });

/**
 * Replaces an element's children. The keyboard's focus returns to the control with the same
 * `data-key` if that can take it, or else stays with the element.
 * @param {Element} element
 * @param {Child[]} children
 */
export function fill(element, ...children) {
  const focused = document.activeElement;
  const hadFocus = element !== focused && element.contains(focused);
  const key = hadFocus && focused?.getAttribute("data-key");
  element.replaceChildren(...present(children));
  const heir = key && element.querySelector(`[data-key="${CSS.escape(key)}"]:not(:disabled)`);
  if (!hadFocus || !(element instanceof HTMLElement)) return;
  if (!heir) element.tabIndex = -1;
  (heir instanceof HTMLElement ? heir : element).focus({ preventScroll: true });
}

/**
 * @template {Element} E
 * @param {string} id
 * @param {new () => E} type
 */
export function typed(id, type) {
  const element = document.querySelector(`#${id}`);
  if (element instanceof type) return element;
  throw new Error(`the page has no ${type.name} #${id}`);
}

/** @param {string} id */
export const byId = (id) => typed(id, HTMLElement);

/**
 * @param {string} id
 * @param {() => unknown} action
 */
export const onClick = (id, action) => byId(id).addEventListener("click", () => action());

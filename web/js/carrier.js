// Carries requests to `goren serve`. The static site has ../site/carrier.js in its place.

/** @type {boolean} */
export const hasServer = true;

/**
 * @param {string} path a route of docs/page.md, with its query
 * @param {Blob} [body]
 * @param {import("./types.js").Lane} [_lane] of the search that it is, or whose proof or library it concerns
 */
export const carry = (path, body, _lane) => fetch(`api/${path}`, body && { method: "POST", body });

// Choices that outlast the tab. A browser may refuse storage; the page then only forgets them.

/** @param {string} name */
export function recall(name) {
  try {
    return localStorage.getItem(`goren.${name}`);
  } catch {
    return null;
  }
}

/**
 * @param {string} name
 * @param {string} value
 */
export function remember(name, value) {
  try {
    localStorage.setItem(`goren.${name}`, value);
  } catch {
    // Forgotten at the next load.
  }
}

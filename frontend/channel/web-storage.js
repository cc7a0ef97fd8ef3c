/** localStorage and sessionStorage, which may be full or switched off. */

/**
 * Return what was stored under a key, and store `value` if there is one.
 * @param {"sessionStorage" | "localStorage"} place for this tab alone, or for all tabs
 * @param {string} key
 * @param {string} [value]
 */
export function remember(place, key, value) {
  try {
    const before = window[place].getItem(`bnviz.${key}`);
    if (value) window[place].setItem(`bnviz.${key}`, value);
    return before;
  } catch {
    return null; // storage is switched off or full
  }
}

/**
 * @param {"sessionStorage" | "localStorage"} place
 * @param {string} key
 */
export function forget(place, key) {
  try {
    window[place].removeItem(`bnviz.${key}`);
  } catch {
    // storage is switched off, so it holds nothing
  }
}

/**
 * The JSON values that all tabs have stored under keys with this beginning.
 * @param {string} start
 * @returns {any[]}
 */
export function rememberedUnder(start) {
  try {
    const keys = Object.keys(localStorage).filter((key) => key.startsWith(`bnviz.${start}`));
    return keys.map((key) => JSON.parse(localStorage.getItem(key) ?? "null"));
  } catch {
    return [];
  }
}

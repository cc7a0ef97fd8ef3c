/** Small settings that outlive a reload. */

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

/** The pages of tables that have arrived. More are fetched ahead of the playhead. */

import { channel } from "../channel/channel.js";

const MOST_AT_ONCE = 40;

export class TablePages {
  /** @type {Map<string, CalculationPage>} */
  #held = new Map();
  /** Whether the server is computing the pages last asked for, or was stopped doing so. */
  #unfinished = false;

  clear() {
    this.#held.clear();
  }

  /** @param {Record<string, CalculationPage> | null} tables */
  add(tables) {
    this.#unfinished = !tables;
    for (const [key, calculation] of Object.entries(tables ?? {})) {
      if (!this.#held.has(key)) this.#held.set(key, calculation);
    }
  }

  /** @param {TablePage} page */
  get(page) {
    return this.#held.get(String(page));
  }

  /**
   * Ask for those not held, unless the server is busy: its answer leads here again.
   * @param {TablePage[]} needed
   * @param {TablePage[]} ahead fetched along with them, so that one trip serves several steps
   */
  want(needed, ahead) {
    if (this.#unfinished || channel.pending.length) return;
    if (needed.every((page) => this.get(page))) return;
    const missing = new Map(
      [...needed, ...ahead].filter((page) => !this.get(page)).map((page) => [String(page), page]),
    );
    channel.post({ kind: "Fetch", pages: [...missing.values()].slice(0, MOST_AT_ONCE) });
  }
}

/**
 * @param {Frame} frame
 * @returns {TablePage[]}
 */
export const pagesOf = ({ term, tables }) =>
  (term === null ? tables : [term]).map((each) => [each, 0, 0]);

/** The menu of elimination orders. */

import { menu, setOptions } from "../widgets/dom.js";

/** @type {[Order["rule"], string][]} */
const RULES = [
  ["min-fill", "Fewest new edges (min-fill)"],
  ["weighted-min-fill", "Weighted min-fill"],
  ["min-degree", "Fewest neighbours (min-degree)"],
  ["last-first", "Last node first"],
  ["cheapest", "Cheapest possible"],
];
const OWN = "own";
const MOST_NAMED = 8;

export class OrderMenu {
  /**
   * @param {string} label
   * @param {(order: Order) => void} choose
   */
  constructor(label, choose) {
    this.element = menu(label, (chosen) => {
      for (const [rule] of RULES) if (rule === chosen) choose({ first: [], rule });
    });
  }

  /**
   * @param {Order} order
   * @param {boolean} small whether the cheapest order can be searched for
   */
  update({ first, rule }, small) {
    const rules = RULES.filter(([name]) => name !== "cheapest" || small || rule === name);
    const named = first.slice(0, MOST_NAMED).join(", ") + (first.length > MOST_NAMED ? ", …" : "");
    setOptions(
      this.element,
      first.length ? [[OWN, `First ${named}`], ...rules] : rules,
      first.length ? OWN : rule,
    );
  }
}

/** A finding as a button that withdraws it. */

import { html, icon } from "./dom.js";

/**
 * @param {string} node
 * @param {string} state
 * @param {boolean} clashes
 * @param {() => void} withdraw
 */
export function findingChip(node, state, clashes, withdraw) {
  const words = `${node} = ${state}`;
  return html(
    "button",
    {
      type: "button",
      class: clashes ? "chip clash" : "chip",
      "aria-label": `Withdraw ${words}${clashes ? ", which clashes" : ""}`,
      title: `Withdraw ${words}`,
      click: withdraw,
    },
    clashes && icon("warning"),
    html("span", { class: "words" }, words),
    icon("close"),
  );
}

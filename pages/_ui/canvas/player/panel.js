/** What stands beside the stage: the step in words, its formula and its resulting table. */

import { html } from "../dom.js";
import { termElement } from "./formula.js";

/** @param {Frame} frame */
export function panelContent({ title, words, formula, cost, result, table }) {
  const head = html(
    "tr",
    {},
    ...table.variables.map((name) => html("th", { scope: "col" }, name)),
    html(
      "th",
      { scope: "col", class: "number" },
      result.index ? termElement({ ...result, of: [] }) : "Probability",
    ),
  );
  const rows = table.rows.map(({ states, text, share }) =>
    html(
      "tr",
      {},
      ...states.map((state) => html("td", {}, state)),
      html("td", { class: "number", style: `--share: ${100 * share}%` }, text),
    ),
  );
  const [left, equals, ...right] = formula.map(termElement);
  const cut = table.size > rows.length;
  return [
    html("h2", {}, title),
    html("p", {}, words),
    html(
      "div",
      { class: "formula", role: "math" },
      html("span", {}, left, "\u00a0\u00a0", equals),
      html("div", {}, ...right),
    ),
    html(
      "div",
      { class: "result", tabindex: 0, role: "region", "aria-label": "The resulting table" },
      html("table", {}, html("thead", {}, head), html("tbody", {}, ...rows)),
    ),
    html(
      "p",
      { class: "cost" },
      cut && `The first ${rows.length} of ${table.size.toLocaleString("en")} rows. `,
      `${cost}.`,
    ),
  ];
}

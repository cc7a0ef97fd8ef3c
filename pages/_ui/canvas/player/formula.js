/**
 * A step's terms as HTML. Unlike MathML, it wraps between long names and needs no maths font.
 */

import { html } from "../dom.js";

/**
 * Only a lone Latin letter is a symbol to set in italics. Any other name stays as typed.
 * @param {string} text
 */
const word = (text) => html(/^[a-zA-Z]$/.test(text) ? "var" : "span", { class: "name" }, text);

/** @param {string[]} names */
const listed = (names) => names.flatMap((name, at) => (at ? [", ", word(name)] : [word(name)]));

/** @param {Term} term */
export function termElement({ sign, sum, symbol = "", index, of = [], given = [], finding }) {
  if (sign) return html("span", { class: "term" }, sign);
  if (sum) {
    const under = html("small", {}, ...listed(sum));
    return html("span", { class: "term sum" }, html("span", { class: "sigma" }, "Σ"), under);
  }
  const condition = given.length ? [" | ", ...listed(given)] : [];
  return html(
    "span",
    { class: finding ? "term finding" : index ? "term passed" : "term" },
    html("var", {}, symbol),
    index && html("sub", {}, word(index)),
    ...(of.length ? ["(", ...listed(of), ...condition, ")"] : []),
  );
}

/** Pointing at a factor or a variable in one view highlights it in the others. */

import { around } from "../widgets/dom.js";

/**
 * Shapes list their variables in `data-variables`. A node is near a factor that mentions it, and a
 * clique or a separator is lit by any of its variables.
 * @param {HTMLElement} root
 * @param {() => FactorSymbol[]} symbols
 */
export function highlightTogether(root, symbols) {
  /** @param {Event} [event] */
  const point = (event) => {
    for (const each of root.querySelectorAll(".lit, .near")) each.classList.remove("lit", "near");
    if (!event) return;
    const variable = around(event, "[data-variable]")?.getAttribute("data-variable");
    const term = around(event, "[data-term]")?.getAttribute("data-term");
    const factor = term ? symbols()[Number(term)] : undefined;
    const named = factor ? [...factor.of, ...(factor.kind === "answer" ? [] : factor.given)] : [];
    const scope = around(event, "[data-scope]")?.getAttribute("data-scope");
    const near = new Set(scope ? JSON.parse(scope) : named.map(([, name]) => name));
    for (const each of term ? root.querySelectorAll(`[data-term="${term}"]`) : [])
      each.classList.add("lit");
    for (const each of root.querySelectorAll(
      variable ? "[data-variable]" : ".box[data-variable]",
    )) {
      const name = each.getAttribute("data-variable");
      if (name === variable) each.classList.add("lit");
      else if (near.has(name) && each.matches(".box")) each.classList.add("near");
    }
    for (const each of variable ? root.querySelectorAll("[data-variables]") : []) {
      const held = JSON.parse(each.getAttribute("data-variables") ?? "");
      if (held.includes(variable)) each.classList.add("lit");
    }
  };
  for (const type of ["pointerover", "focusin"]) root.addEventListener(type, point);
  for (const type of ["pointerleave", "focusout"]) root.addEventListener(type, () => point());
}

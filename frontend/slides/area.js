/** Bayes' rule as areas: a strip for each state, shaded to the height of its likelihood. */

import { html } from "../widgets/dom.js";

const PARTS = ["width", "height", "area", "fraction"];
const LABELLED = 0.13; // the least width of a strip that has room for its numbers

/** @param {AreaBlock} block */
export function area({ states, widths, heights, posteriors, texts, top, stage }) {
  const [, likelihoods, products, results] = texts;
  /** @type {(sizes: number[], fill: (at: number, wide: boolean) => import("../widgets/dom.js").Child[]) => HTMLElement[]} */
  const strips = (sizes, fill) =>
    sizes.map((size, at) =>
      html(
        "div",
        { class: `strip-${at % 4}`, style: `flex: ${1000 * size} 0 0`, title: states[at] },
        ...fill(at, size > LABELLED),
      ),
    );
  const square = strips(widths, (at, wide) => [
    stage > 0 &&
      html(
        "div",
        { class: "shade", style: `height: ${100 * heights[at]}%` },
        wide && html("span", {}, stage > 1 ? products[at] : likelihoods[at]),
      ),
  ]);
  const bar = strips(posteriors, (at, wide) => [
    html("div", { class: "shade" }, wide && results[at]),
  ]);
  const key = states
    .slice(0, 8)
    .map((state, at) =>
      html(
        "span",
        { class: `strip-${at % 4}` },
        html("i", { class: "shade" }),
        `${state}: ${PARTS[stage]} ${texts[stage][at]}`,
      ),
    );
  const element = html(
    "div",
    { class: `area stage-${stage}`, role: "img", "aria-label": "The table's numbers as areas" },
    html("div", { class: "square" }, ...square),
    html(
      "div",
      { class: "key" },
      ...key,
      stage > 0 && top !== "1" && `The full height represents ${top}.`,
    ),
    html("div", { class: "share" }, ...bar),
  );
  return { element };
}

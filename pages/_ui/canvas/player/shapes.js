/** The still parts of the stage: a node or clique with its badges, and a separator's label. */

import { svg } from "../dom.js";
import { boundsOf, rectangle, touches } from "../geometry.js";
import { fitted, measure } from "../text.js";

const LINE = 21;

/** @param {StageBox} box */
export function boxElement(box) {
  const { name, badge, lines, position, size, query, observed } = box;
  const { x, y } = rectangle(box);
  const top = (-(lines.length - 1) * LINE) / 2;
  const fit = { room: size[0] - 14, size: 17, weight: 600 };
  return svg(
    "g",
    {
      class: ["box", query && "query", observed && "observed"].filter(Boolean).join(" "),
      "data-box": name,
      transform: `translate(${position})`,
    },
    svg("title", {}, lines.join(" ")),
    svg("rect", { class: "body", ...rectangle(box), rx: badge ? 8 : 19 }),
    ...lines.map((line, at) => fitted(line, fit, { y: top + at * LINE })),
    badge && corner(badge, "number", [x, y]),
    query && corner("?", "asked", [-x - 2, y + 2]),
    observed && corner("✓", "found", [-x - 2, -y - 2]),
  );
}

/**
 * @param {string} text
 * @param {string} kind
 * @param {Point} at
 */
function corner(text, kind, at) {
  const width = Math.max(20, 8 * text.length + 6);
  return svg(
    "g",
    { class: `corner ${kind}`, transform: `translate(${at})` },
    svg("rect", { x: -width / 2, y: -10, width, height: 20, rx: 10 }),
    svg("text", {}, text),
  );
}

/**
 * What two cliques share, in a row or else in a column. With room for neither, it is left to the
 * panel.
 * @param {string[]} names
 * @param {Point} position
 * @param {Box[]} taken the boxes that it must not cover, which it joins
 */
export function separator(names, position, taken) {
  for (const lines of [[names.join(", ")], names]) {
    const width = Math.max(...lines.map((line) => measure(line, 14))) + 10;
    /** @type {Box} */
    const box = { position, size: [width, 16 * lines.length + 4] };
    const bounds = boundsOf([box]);
    if (taken.some((other) => touches(other, bounds))) continue;
    taken.push(box);
    const top = -8 * (lines.length - 1);
    return svg(
      "g",
      { class: "separator", transform: `translate(${position})` },
      svg("rect", { ...rectangle(box), rx: 3 }),
      ...lines.map((line, at) => svg("text", { y: top + 16 * at, "font-size": 14 }, line)),
    );
  }
  return undefined;
}

/** An arrow as SVG: a wide invisible path to click on, the line, and the head. */

import { set, svg } from "../widgets/dom.js";
import { curvePath, headPath } from "./geometry.js";

/** @param {import("../widgets/dom.js").Attributes} attributes */
export function arrowElement(attributes, headed = true) {
  const parts = headed ? ["reach", "line", "head"] : ["reach", "line"];
  return svg("g", attributes, ...parts.map((part) => svg("path", { class: part })));
}

/**
 * @param {SVGGElement} arrow
 * @param {import("./geometry.js").Curve} curve
 */
export function layAlong(arrow, curve) {
  for (const part of arrow.children)
    set(part, { d: part.matches(".head") ? headPath(curve) : curvePath(curve) });
  return arrow;
}

/** Text that fits its place, and probabilities in words. */

import { html, svg } from "./dom.js";

/** @type {Map<number, CanvasRenderingContext2D>} */
const rulers = new Map();

/**
 * @param {string} text
 * @param {number} size in pixels
 * @param {number} weight
 */
export function measure(text, size, weight = 400) {
  // Setting a font is slow, so each weight has a ruler of its own, at one size.
  let ruler = rulers.get(weight);
  if (!ruler) {
    ruler = /** @type {CanvasRenderingContext2D} */ (html("canvas").getContext("2d"));
    ruler.font = `${weight} 100px "Source Sans", sans-serif`;
    rulers.set(weight, ruler);
  }
  return (ruler.measureText(text).width * size) / 100;
}

/**
 * An SVG text no wider than `room`: a little smaller if that is enough, and else cut short.
 * @param {string} text
 * @param {{room: number, size: number, weight?: number, least?: number}} fit
 * @param {import("./dom.js").Attributes} attributes
 */
export function fitted(text, { room, size, weight = 400, least = 0.8 * size }, attributes) {
  const letters = [...text.slice(0, 200)];
  const shrunk = Math.max(Math.min(size, (size * room) / measure(text, size, weight)), least);
  let shown = text;
  while (letters.length > 1 && measure(shown, shrunk, weight) > room + 1) {
    letters.pop();
    shown = `${letters.join("")}…`;
  }
  return svg(
    "text",
    { ...attributes, "font-size": Math.floor(2 * shrunk) / 2, "font-weight": weight },
    shown,
  );
}

/**
 * One of a node's probabilities. It reads 0% or 100% only if it is exactly that.
 * @param {number[]} belief
 * @param {number} index
 */
export function percent(belief, index) {
  const probability = belief[index];
  if (probability === 0) return "0%";
  if (probability < 0.00095) return "<0.1%";
  if (probability < 0.9995) return `${(100 * probability).toFixed(1)}%`;
  return belief.some((other, at) => at !== index && other > 0) ? ">99.9%" : "100%";
}

/**
 * The same for an estimate, which proves nothing impossible or certain.
 * @param {number[]} belief
 * @param {number} index
 */
export function roughPercent(belief, index) {
  const share = Math.round(100 * belief[index]);
  return `≈${share < 1 ? "<1" : share > 99 ? ">99" : share}%`;
}

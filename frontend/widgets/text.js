/** Measuring text, and fitting it into a given width. */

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

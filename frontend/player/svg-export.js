/** Pictures as an SVG file that looks the same without the page's style sheets. */

import { html, set, svg } from "../widgets/dom.js";

const MARGIN = 16;
const PAINTS = ["fill", "stroke"];
const SHAPE = ["stroke-width", "stroke-dasharray", "stroke-linecap"];
const TYPE = [
  "font-family",
  "font-size",
  "font-style",
  "font-weight",
  "text-anchor",
  "dominant-baseline",
];

/**
 * @param {SVGGraphicsElement[]} pictures set side by side
 * @param {string} background
 */
export function toSvgFile(pictures, background) {
  const plain = plainColours();
  let [width, height] = [MARGIN, 0];
  const groups = pictures.map((picture) => {
    for (const motion of picture.getAnimations({ subtree: true })) motion.finish();
    const box = picture.getBBox();
    const transform = `translate(${width - box.x} ${MARGIN - box.y})`;
    [width, height] = [width + box.width + MARGIN, Math.max(height, box.height + 2 * MARGIN)];
    return svg("g", { transform }, frozen(picture, plain));
  });
  const paper = svg("rect", { width, height, fill: plain(background) });
  const file = svg("svg", { width, height, viewBox: `0 0 ${width} ${height}` }, paper, ...groups);
  return `${new XMLSerializer().serializeToString(file)}\n`;
}

/**
 * A copy of what is visible, with its styles as attributes.
 * @param {Node} node
 * @param {(colour: string) => string} plain
 * @returns {Node | undefined}
 */
function frozen(node, plain) {
  if (!(node instanceof Element)) return node.cloneNode();
  const style = getComputedStyle(node);
  if (style.display === "none" || style.opacity === "0") return undefined;
  const copy = /** @type {Element} */ (node.cloneNode());
  for (const name of copy.getAttributeNames()) {
    if (/^(class|role|tabindex|data-|aria-)/.test(name)) copy.removeAttribute(name);
  }
  if (style.opacity !== "1") set(copy, { opacity: style.opacity });
  if (!node.matches("g, title")) {
    for (const name of PAINTS) set(copy, { [name]: plain(style.getPropertyValue(name)) });
    for (const name of node.matches("text, tspan") ? TYPE : SHAPE) {
      set(copy, { [name]: style.getPropertyValue(name) });
    }
  }
  return set(
    copy,
    {},
    [...node.childNodes].map((child) => frozen(child, plain)),
  );
}

/** Drawing programs know #rrggbb, but not every way in which a browser spells a colour. */
function plainColours() {
  const pen = /** @type {CanvasRenderingContext2D} */ (
    html("canvas").getContext("2d", { willReadFrequently: true })
  );
  return (/** @type {string} */ colour) => {
    if (colour === "none") return colour;
    pen.clearRect(0, 0, 1, 1);
    pen.fillStyle = colour;
    pen.fillRect(0, 0, 1, 1);
    const [red, green, blue, alpha] = pen.getImageData(0, 0, 1, 1).data;
    const digits = [red, green, blue].map((part) => part.toString(16).padStart(2, "0"));
    return alpha ? `#${digits.join("")}` : "none";
  };
}

/** A shipped lesson as a card, with its network in miniature. */

import { channel } from "../channel/channel.js";
import { boundsOf } from "../graph/geometry.js";
import { html, svg } from "../widgets/dom.js";

/**
 * @param {CourseCards} course
 * @param {number} at
 */
export const courseElements = ({ title, cards }, at) => [
  html("h2", {}, `Course ${at + 1}: ${title}`),
  html("div", { class: "covers" }, ...cards.map(cardElement)),
];

/**
 * @param {LessonCard} card
 * @param {number} at
 */
function cardElement({ name, title, summary, size, places, arrows }, at) {
  const { left, top, right, bottom } = boundsOf(
    places.map((position) => ({ position, size: [80, 80] })),
  );
  const picture = svg(
    "svg",
    { viewBox: `${left} ${top} ${right - left} ${bottom - top}`, "aria-hidden": "true" },
    ...arrows.map(([from, to]) => svg("path", { d: `M${places[from]}L${places[to]}` })),
    ...places.map(([cx, cy]) => svg("circle", { cx, cy, r: 30 })),
  );
  return html(
    "button",
    {
      type: "button",
      class: "cover",
      title: size,
      click: () => channel.post({ kind: "OpenLesson", name }),
    },
    picture,
    html("span", {}, html("strong", {}, `${at + 1}. ${title}`), summary),
  );
}

/** The graph or tree that a trace plays on, with the message that travels over it. */

import { Camera } from "../camera.js";
import { reducedMotion, set, svg } from "../dom.js";
import { follow, panning } from "../drag.js";
import { along, curvePath, headPath, rectangle, route } from "../geometry.js";
import { fitted, measure } from "../text.js";

const LINE = 21;
const READABLE_ZOOM = 0.42;
const ROUTED_UP_TO = 100;

export class Stage {
  camera = new Camera("The steps on the graph. Space plays; the arrow keys step.");
  /** @type {StageData} */
  #data = { directed: true, boxes: [], links: [] };
  /** @type {Cue[]} */
  #cues = [];
  /** @type {SVGGElement[]} */
  #boxes = [];
  /** @type {SVGGElement[]} */
  #links = [];
  /** @type {Map<number, SVGPathElement>} by step, the mark that a message leaves on its edge */
  #sent = new Map();
  #message = svg("g", { class: "message" });

  constructor() {
    this.camera.surface.addEventListener("pointerdown", (press) => {
      follow(press, panning(this.camera, press));
    });
  }

  /**
   * @param {StageData} data
   * @param {Cue[]} cues
   */
  load(data, cues) {
    [this.#data, this.#cues] = [data, cues];
    this.#boxes = data.boxes.map(boxElement);
    this.#links = data.links.map(({ ends, label }) => {
      const curve = this.#curve(...ends);
      return svg(
        "g",
        { class: "arrow" },
        svg("path", { class: "line", d: curvePath(curve) }),
        data.directed && svg("path", { class: "head", d: headPath(curve) }),
        label !== undefined && separator(label, along(curve, 0.5)),
      );
    });
    this.#sent.clear();
    for (const [step, { at, to }] of cues.entries()) {
      if (data.directed || to === null) continue;
      this.#sent.set(step, svg("path", { class: "sent", d: headPath(this.#curve(at, to)) }));
    }
    const parts = [...this.#links, ...this.#sent.values(), ...this.#boxes, this.#message];
    this.camera.world.replaceChildren(set(svg("g"), {}, parts));
    this.fit();
  }

  fit() {
    this.camera.fit(() => this.#data.boxes);
  }

  /**
   * @param {number} step
   * @param {number} duration of the message's journey, in milliseconds
   */
  show(step, duration) {
    const { at, to, scope } = this.#cues[step];
    const { directed, boxes, links } = this.#data;
    const gone = new Set(directed ? this.#cues.slice(0, step).map((cue) => cue.at) : []);
    const last = step === this.#cues.length - 1;
    for (const [index, { classList }] of this.#boxes.entries()) {
      classList.toggle("working", index === at && !last);
      classList.toggle("answering", index === at && last);
      classList.toggle("involved", index !== at && (scope.includes(index) || index === to));
      classList.toggle("gone", gone.has(index));
    }
    for (const [index, { ends }] of links.entries()) {
      this.#links[index].classList.toggle(
        "gone",
        ends.some((end) => gone.has(end)),
      );
    }
    for (const [index, mark] of this.#sent) mark.classList.toggle("shown", index <= step);
    this.#travel(at, to, duration);
    const small = this.camera.fitZoom < READABLE_ZOOM;
    this.camera.reveal([boxes[at], boxes[to ?? at]], small ? READABLE_ZOOM + 0.2 : 0);
  }

  /**
   * @param {number} from
   * @param {number | null} to
   * @param {number} duration
   */
  #travel(from, to, duration) {
    this.#message.replaceChildren();
    if (to === null || to === from) return;
    const curve = this.#curve(from, to);
    const token = svg("g", { class: "token" }, svg("circle", { r: 11 }), svg("text", {}, "m"));
    token.style.offsetPath = `path("${curvePath(curve)}")`;
    this.#message.append(svg("path", { class: "trail", d: curvePath(curve) }), token);
    token.animate(
      { offsetDistance: ["0%", "100%"] },
      { duration: reducedMotion() ? 0 : duration, easing: "ease-in-out", fill: "forwards" },
    );
  }

  /**
   * The same line whichever way it is travelled.
   * @param {number} from
   * @param {number} to
   * @returns {import("../geometry.js").Curve}
   */
  #curve(from, to) {
    const { boxes } = this.#data;
    const obstacles = boxes.length <= ROUTED_UP_TO ? boxes : [];
    const [start, via, end] = route(
      boxes[Math.min(from, to)],
      boxes[Math.max(from, to)],
      obstacles,
    );
    return from < to ? [start, via, end] : [end, via, start];
  }
}

/** @param {StageBox} box */
function boxElement(box) {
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
 * @param {string} label
 * @param {Point} position
 */
function separator(label, position) {
  const width = Math.min(measure(label, 14), 170) + 10;
  return svg(
    "g",
    { class: "separator", transform: `translate(${position})` },
    svg("title", {}, label),
    svg("rect", { ...rectangle({ position, size: [width, 20] }), rx: 3 }),
    fitted(label, { room: width - 9, size: 14, least: 10 }, {}),
  );
}

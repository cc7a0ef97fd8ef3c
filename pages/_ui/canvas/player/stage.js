/** The graph or tree that a trace plays on, with the message that travels over it. */

import { Camera } from "../camera.js";
import { reducedMotion, set, svg } from "../dom.js";
import { follow, panning } from "../drag.js";
import { along, curvePath, headPath, route } from "../geometry.js";
import { boxElement, separator } from "./shapes.js";

const READABLE_ZOOM = 0.42;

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
  #trail = svg("path", { class: "trail" });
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
    /** @type {Box[]} */
    const taken = [...data.boxes];
    const labels = svg("g");
    this.#links = data.links.map(({ ends, shared }) => {
      const curve = this.#curve(...ends);
      if (shared) set(labels, {}, [separator(shared, along(curve, 0.5), taken)]);
      return svg(
        "g",
        { class: "arrow" },
        svg("path", { class: "line", d: curvePath(curve) }),
        data.directed && svg("path", { class: "head", d: headPath(curve) }),
      );
    });
    this.#sent.clear();
    for (const [step, { at, to }] of cues.entries()) {
      if (data.directed || to === null) continue;
      this.#sent.set(step, svg("path", { class: "sent", d: headPath(this.#curve(at, to)) }));
    }
    const parts = [
      ...this.#links,
      ...this.#sent.values(),
      this.#trail,
      labels,
      ...this.#boxes,
      this.#message,
    ];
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
    set(this.#trail, { d: false });
    if (to === null || to === from) return;
    const curve = this.#curve(from, to);
    const token = svg("g", { class: "token" }, svg("circle", { r: 11 }), svg("text", {}, "m"));
    token.style.offsetPath = `path("${curvePath(curve)}")`;
    set(this.#trail, { d: curvePath(curve) });
    this.#message.append(token);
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
    const [start, via, end] = route(boxes[Math.min(from, to)], boxes[Math.max(from, to)], boxes);
    return from < to ? [start, via, end] : [end, via, start];
  }
}

/** An SVG surface that pans and zooms. */

import { button, svg } from "../widgets/dom.js";
import { boundsOf } from "./geometry.js";

const ZOOM_STEP = 1.25;
const ZOOMS = [0.005, 3];
const PAN = 80;

/** @type {Record<string, Point | undefined>} */
export const DIRECTIONS = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
};

export class Camera {
  x = 0;
  y = 0;
  zoom = 1;
  /** The zoom at which everything was last seen to fit. */
  fitZoom = 1;
  margin = 24;
  closestFit = 1.3;
  /** A smaller change of height does not refit: cards must stay put when a message appears. */
  slack = 28;
  /** @type {(() => Iterable<Box>) | null} what to keep in view until the user takes over */
  #following = null;
  /** Remembered, because asking the browser in mid-move would make it lay out every card. */
  #size = [0, 0];

  /**
   * @param {string} label
   * @param {() => void} onMove
   */
  constructor(label, onMove = () => {}) {
    this.onMove = onMove;
    this.world = svg("g");
    this.surface = svg(
      "svg",
      { class: "surface", tabindex: 0, role: "application", "aria-label": label },
      this.world,
    );
    this.surface.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
    new ResizeObserver(([{ contentRect }]) => {
      if (!contentRect.width) return; // hidden for now
      const grown = Math.abs(contentRect.height - this.#size[1]);
      const resized = contentRect.width !== this.#size[0] || grown > this.slack;
      this.#size = [contentRect.width, contentRect.height];
      if (resized && this.#following) this.fit(this.#following);
      else this.onMove();
    }).observe(this.surface);
  }

  /** @returns {import("./geometry.js").Bounds} what is in view */
  get view() {
    const [width, height] = this.#size;
    const [left, top] = [-this.x / this.zoom, -this.y / this.zoom];
    return {
      left,
      top,
      right: left + width / this.zoom,
      bottom: top + height / this.zoom,
    };
  }

  /** @returns {Point} */
  get centre() {
    const { left, top, right, bottom } = this.view;
    return [(left + right) / 2, (top + bottom) / 2];
  }

  /**
   * @param {MouseEvent} event
   * @returns {Point}
   */
  pointOf({ clientX, clientY }) {
    const { left, top } = this.surface.getBoundingClientRect();
    return [(clientX - left - this.x) / this.zoom, (clientY - top - this.y) / this.zoom];
  }

  /** @param {() => Iterable<Box>} boxes */
  fit(boxes) {
    if (!this.#size[0]) this.#size = [this.surface.clientWidth, this.surface.clientHeight];
    const { left, top, right, bottom } = boundsOf(boxes());
    const across = (this.#size[0] - 2 * this.margin) / (right - left);
    const down = (this.#size[1] - 2 * this.margin) / (bottom - top);
    this.fitZoom = left < right ? Math.min(across, down, this.closestFit) : 1;
    this.lookAt(left < right ? [(left + right) / 2, (top + bottom) / 2] : [0, 0], this.fitZoom);
    this.#following = boxes;
  }

  /**
   * @param {Point} point
   * @param {number} zoom
   */
  lookAt([x, y], zoom = this.zoom) {
    const [width, height] = this.#size;
    const kept = clamp(zoom);
    this.#moveTo(width / 2 - x * kept, height / 2 - y * kept, kept);
  }

  /** @param {Box[]} boxes */
  shows(boxes) {
    const [{ left, top, right, bottom }, view] = [boundsOf(boxes), this.view];
    return left >= view.left && right <= view.right && top >= view.top && bottom <= view.bottom;
  }

  /**
   * Centre on the boxes, unless they are in view at this zoom or closer.
   * @param {Box[]} boxes
   */
  reveal(boxes, leastZoom = 0) {
    if (this.shows(boxes) && this.zoom >= leastZoom) return;
    const { left, top, right, bottom } = boundsOf(boxes);
    const zoom = Math.max(this.zoom, leastZoom);
    const fits = (right - left) * zoom < this.#size[0] && (bottom - top) * zoom < this.#size[1];
    this.lookAt(fits ? [(left + right) / 2, (top + bottom) / 2] : boxes[0].position, zoom);
  }

  /**
   * Reveal the boxes on the app's own behalf, so that a change of size still fits the view anew.
   * @param {Box[]} boxes
   * @param {number} leastZoom
   */
  track(boxes, leastZoom) {
    const following = this.#following;
    this.reveal(boxes, leastZoom);
    this.#following = following;
  }

  /**
   * @param {number} dx in pixels
   * @param {number} dy
   */
  pan(dx, dy) {
    this.#moveTo(this.x + dx, this.y + dy, this.zoom);
  }

  /**
   * @param {number} factor
   * @param {Point} fixed the point that stays where it is
   */
  zoomBy(factor, [x, y] = this.centre) {
    const zoom = clamp(this.zoom * factor);
    this.#moveTo(this.x + x * (this.zoom - zoom), this.y + y * (this.zoom - zoom), zoom);
  }

  zoomIn() {
    this.zoomBy(ZOOM_STEP);
  }

  zoomOut() {
    this.zoomBy(1 / ZOOM_STEP);
  }

  /** @param {WheelEvent} event */
  #wheel(event) {
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode ? 30 : 1);
    // A pinch on a touchpad arrives as a wheel with Ctrl held, in small steps.
    const rate = event.ctrlKey ? 0.01 : 0.002;
    if (Math.abs(event.deltaX) > Math.abs(event.deltaY)) this.pan(-event.deltaX, 0);
    else this.zoomBy(2 ** Math.max(-1, Math.min(1, -pixels * rate)), this.pointOf(event));
  }

  /**
   * @param {number} x
   * @param {number} y
   * @param {number} zoom
   */
  #moveTo(x, y, zoom) {
    Object.assign(this, { x, y, zoom });
    this.#following = null;
    this.world.setAttribute("transform", `translate(${x} ${y}) scale(${zoom})`);
    this.onMove();
  }
}

/** @param {number} zoom */
const clamp = (zoom) => Math.max(ZOOMS[0], Math.min(ZOOMS[1], zoom));

/**
 * What a key does to the view, if anything.
 * @param {Camera} camera
 * @param {() => void} fit
 * @param {KeyboardEvent} event
 * @returns {(() => void) | undefined}
 */
export function viewKey(camera, fit, { key, altKey, ctrlKey, metaKey }) {
  const direction = DIRECTIONS[key];
  if (altKey) return direction && (() => camera.pan(-PAN * direction[0], -PAN * direction[1]));
  if (ctrlKey || metaKey) return undefined;
  const zoomIn = () => camera.zoomIn();
  return { f: fit, F: fit, "+": zoomIn, "=": zoomIn, "-": () => camera.zoomOut() }[key];
}

/**
 * @param {Camera} camera
 * @param {() => void} fit
 */
export const viewButtons = (camera, fit) => [
  button("Fit to window", "fit_screen", fit, { keys: "F" }),
  button("Zoom out", "zoom_out", () => camera.zoomOut(), { keys: "−" }),
  button("Zoom in", "zoom_in", () => camera.zoomIn(), { keys: "+" }),
];

/** Follows the pointer from press to release, and decides whether that is a drag or a click. */

import { isSurplusPress } from "../shell/double-click.js";

const SLACK = 4; // pixels that a click may move

/**
 * @typedef {object} Gesture
 * @property {(event: PointerEvent) => void} [move] called once the pointer has really moved
 * @property {(event: PointerEvent) => void} [drop]
 * @property {(event: PointerEvent) => void} [click] called instead if it never did
 * @property {() => void} [end] called last in every case, also after Escape
 */

/**
 * Follow the pointer from a press to its release.
 * @param {PointerEvent} press
 * @param {Gesture} gesture
 */
export function follow(press, gesture) {
  const listening = new AbortController();
  const options = { signal: listening.signal, capture: true };
  let dragging = false;
  const end = () => {
    listening.abort();
    gesture.end?.();
  };
  /** @param {PointerEvent} event */
  const move = (event) => {
    if (event.pointerId !== press.pointerId) return;
    dragging ||= Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY) > SLACK;
    if (dragging) gesture.move?.(event);
  };
  /** @param {PointerEvent} event */
  const release = (event) => {
    if (event.pointerId !== press.pointerId) return;
    if (dragging) gesture.drop?.(event);
    else if (!isSurplusPress()) gesture.click?.(event);
    end();
  };
  addEventListener("pointermove", move, options);
  addEventListener("pointerup", release, options);
  addEventListener("pointercancel", end, options);
  addEventListener("keydown", (event) => event.key === "Escape" && end(), options);
}

/**
 * @param {import("./camera.js").Camera} camera
 * @param {PointerEvent} press
 * @returns {Gesture}
 */
export function panning(camera, press) {
  let last = press;
  return {
    move(event) {
      camera.pan(event.clientX - last.clientX, event.clientY - last.clientY);
      last = event;
    },
  };
}

/** Where the reader is in the open document: the player's step, and the lesson's stop. */

import { remember } from "./web-storage.js";

/**
 * Parse the step and the stop of a link, or of this tab's storage. The server checks the rest.
 * @param {URLSearchParams} fields
 */
export function readPlace(fields) {
  const [step, stop] = ["step", "stop"].map((name) => fields.get(name) ?? "");
  /** @param {string} text */
  const counted = (text) => (/^[1-9]\d{0,8}$/.test(text) ? Number(text) : 0);
  return {
    step: /** @type {Moment} */ (counted(step) || step || "question"),
    stop: counted(stop) ? counted(stop) - 1 : null,
  };
}

class Place extends EventTarget {
  now = readPlace(new URLSearchParams(remember("sessionStorage", "place") ?? ""));
  /** @type {LessonStatus} */
  lesson = { title: "", count: 0, at: null, caption: "" };
  /** Changes whenever the server says where to go. */
  jump = "";
  /** Whether the editor shows the cycle that an arrow would close. */
  refusing = false;

  /**
   * @param {Destination} destination
   * @param {LessonStatus} lesson
   */
  follow({ id, step }, lesson) {
    this.lesson = lesson;
    this.now.stop = lesson.at;
    this.moveTo(id === this.jump ? this.now.step : step);
    this.jump = id;
    this.dispatchEvent(new Event("change"));
  }

  /** @param {Moment} step */
  moveTo(step) {
    this.now.step = step;
    remember("sessionStorage", "place", String(this));
  }

  toString() {
    const { step, stop } = this.now;
    return `step=${step}${stop === null ? "" : `&stop=${stop + 1}`}`;
  }
}

export const place = new Place();

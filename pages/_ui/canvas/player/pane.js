/** One of the four views: a title bar, and a body whose type is as large as fits. */

import { button, html, press } from "../dom.js";

const LEAST = 13; // pixels

export class Pane {
  /** What stands beside the title. */
  tools = html("div", { class: "row beside" });

  /**
   * @param {string} title
   * @param {string} key
   * @param {HTMLElement} body
   */
  constructor(title, key, body) {
    this.body = body;
    this.title = html("h3", {}, title);
    this.enlarger = button(`Enlarge: ${title}`, "open_in_full", () => this.enlarge(), {
      keys: key,
    });
    this.element = html(
      "section",
      { class: `pane ${title.toLowerCase()}-pane`, "aria-label": title },
      html("header", { class: "row" }, this.title, this.tools, press(this.enlarger, false)),
      body,
    );
  }

  enlarge(on = !this.element.classList.contains("enlarged")) {
    for (const other of this.element.parentElement?.querySelectorAll(".enlarged") ?? []) {
      other.classList.remove("enlarged");
      other.querySelector("header > button")?.setAttribute("aria-pressed", "false");
    }
    this.element.classList.toggle("enlarged", on);
    press(this.enlarger, on);
  }
}

/**
 * Give a scrolling box the largest type, up to its `--most`, at which it need not scroll.
 * Returns that size, or 0 if there is none.
 * @param {HTMLElement} box
 */
export function fitType(box) {
  /** @param {number} size */
  const fits = (size) => {
    box.style.fontSize = `${size}px`;
    return box.scrollHeight <= box.clientHeight && box.scrollWidth <= box.clientWidth;
  };
  let [low, high] = [LEAST, Number(getComputedStyle(box).getPropertyValue("--most"))];
  if (!fits(low)) return 0;
  while (low < high) {
    const middle = Math.ceil((low + high) / 2);
    if (fits(middle)) low = middle;
    else high = middle - 1;
  }
  box.style.fontSize = `${low}px`;
  return low;
}

/**
 * A box that scrolls if it must, and calls `refit` when it changes size.
 * @param {string} name
 * @param {() => void} refit
 */
export function scroller(name, refit) {
  const box = html("div", { class: `scroller ${name}` });
  new ResizeObserver(refit).observe(box, { box: "border-box" });
  return box;
}

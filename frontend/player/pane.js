/** One of the four views: a title bar, and a body whose font is as large as fits. */

import { button, html, press } from "../widgets/dom.js";

const SIZES = [13, 15, 17, 19, 22, 25, 29, 34, 40]; // pixels
/** At this font size or above, no other layout is tried. */
export const LARGE = 17;
export const [SMALLEST] = SIZES;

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
    this.element.parentElement?.classList.toggle("one-alone", on);
    press(this.enlarger, on);
  }

  remove() {
    if (this.element.classList.contains("enlarged")) this.enlarge(false);
    this.element.remove();
  }
}

/**
 * Give a scrolling box the largest font, up to its `--most`, at which it need not scroll.
 * Returns that size, or 0 if there is none.
 * @param {HTMLElement} box
 */
export function fitFont(box) {
  const most = Number(getComputedStyle(box).getPropertyValue("--most"));
  const sizes = SIZES.filter((size) => size <= most);
  /** @param {number} at */
  const fits = (at) => {
    box.style.fontSize = `${sizes[at]}px`;
    return box.scrollHeight <= box.clientHeight && box.scrollWidth <= box.clientWidth;
  };
  // Each try is a layout, so start from the size that served last time.
  let at = sizes.indexOf(Number.parseInt(box.style.fontSize, 10));
  if (at < 0) at = sizes.length - 1;
  if (fits(at)) while (at + 1 < sizes.length && fits(at + 1)) at++;
  else
    do at--;
    while (at >= 0 && !fits(at));
  box.style.fontSize = `${sizes[Math.max(at, 0)]}px`;
  return sizes[at] ?? 0;
}

/**
 * A box that scrolls if it must, and calls `refit` when it changes size or a font arrives.
 * @param {string} name
 * @param {() => void} refit
 */
export function scroller(name, refit) {
  const box = html("div", { class: `scroller ${name}` });
  // A font is fetched when it is first used, so the first fit may have measured a stand-in.
  new ResizeObserver(() => {
    if (box.isConnected) document.fonts.addEventListener("loadingdone", refit);
    else document.fonts.removeEventListener("loadingdone", refit);
    refit();
  }).observe(box, { box: "border-box" });
  return box;
}

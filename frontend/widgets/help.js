/** The table of what the mouse and the keys do. */

import { button, html } from "./dom.js";

/**
 * @param {string[][]} shortcuts
 * @param {string} note
 * @returns {[HTMLButtonElement, HTMLElement]} the button, and the table that it opens
 */
export function helpFor(shortcuts, note) {
  /** @type {(tag: "th" | "td", texts: string[]) => HTMLElement} */
  const row = (tag, texts) => html("tr", {}, ...texts.map((text) => html(tag, {}, text)));
  const table = html(
    "div",
    { class: "shortcuts", popover: "auto", role: "dialog", "aria-label": "Mouse and keys" },
    html("table", {}, row("th", ["To", "Mouse", "Keys"]), ...shortcuts.map((t) => row("td", t))),
    html("p", {}, note),
  );
  const opener = button("Help", "help", () => {}, { keys: "?" });
  opener.popoverTargetElement = table;
  return [opener, table];
}

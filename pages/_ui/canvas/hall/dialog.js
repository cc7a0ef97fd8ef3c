/** A box in front of the page. */

import { button, html } from "../dom.js";

/**
 * @param {Element} parent
 * @param {string} title
 * @param {HTMLElement[]} tools
 * @param {HTMLElement[]} content
 */
export function showDialog(parent, title, tools, ...content) {
  const close = button("Close", "close", () => dialog.close());
  const dialog = html(
    "dialog",
    { "aria-label": title, close: () => dialog.remove() },
    html("header", { class: "row" }, html("h2", {}, title), ...tools, close),
    ...content,
  );
  parent.append(dialog);
  dialog.showModal();
}

/** A box in front of the page. */

import { button, html } from "../dom.js";
import { link } from "../link/link.js";
import { listen } from "../listen.js";

/**
 * @param {Node} parent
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
  parent.appendChild(dialog).showModal();
  return dialog;
}

/**
 * A box for several lines, which stays open until the server has taken them.
 * @param {Node} parent
 * @param {{label: string, words: string, text: string, submit: string}} asked
 * @param {(text: string) => void} send
 */
export function askForText(parent, { label, words, text, submit }, send) {
  const box = html(
    "textarea",
    { rows: 14, "aria-label": label, spellcheck: "false", autofocus: true },
    text,
  );
  const problem = html("p", { class: "problem", role: "alert" });
  let sent = false;
  const click = () => {
    problem.textContent = "";
    send(box.value);
    sent = true;
  };
  const go = html("button", { type: "button", class: "primary", click }, submit);
  const dialog = showDialog(parent, label, [go], html("p", {}, words), box, problem);
  dialog.addEventListener("keydown", (event) => event.key !== "Escape" && event.stopPropagation());
  box.select();
  listen(dialog, link, "notice", ({ detail }) => {
    if (!detail.is_error) return;
    problem.textContent = detail.lines.join(" ");
    sent = false;
  });
  listen(dialog, link, "change", () => sent && !link.pending.length && dialog.close());
}

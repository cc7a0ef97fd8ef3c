/** Shows an exercise sheet or a worked solution, to read, print or download. */

import { showDialog } from "../widgets/dialog.js";
import { button, html } from "../widgets/dom.js";
import { save } from "../widgets/save.js";

/**
 * @param {Element} parent
 * @param {{ending: string, text: string}} paper
 */
export function showHandout(parent, { ending, text }) {
  const title = ending.startsWith("sheet") ? "Exercise sheet" : "Worked solution";
  const page = html("iframe", { title, sandbox: "allow-same-origin allow-modals", srcdoc: text });
  const tools = [
    button("Print", "print", () => page.contentWindow?.print(), { worded: true }),
    button("Download", "download", () => save(ending, text), { worded: true }),
  ];
  showDialog(parent, title, tools, page);
}

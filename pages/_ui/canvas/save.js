/** Handing a file to the user. */

import { html } from "./dom.js";
import { autosave } from "./link/autosave.js";

/**
 * @param {string} ending what follows the document's name in the file's
 * @param {string} text
 */
export function save(ending, text) {
  const words = autosave.title.match(/[\p{L}\p{N}]+/gu) ?? ["network"];
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  html("a", { href, download: `${words.join("-").slice(0, 80)}-${ending}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

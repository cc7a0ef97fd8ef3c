/** Ctrl+Z and Ctrl+Y, wherever the focus is, except in a box that is being typed in. */

import { channel } from "../channel/channel.js";
import { isTyping } from "./dom.js";
import { listen } from "./listen.js";

/** @param {Element} view */
export function listenToUndo(
  view,
  undo = () => channel.post({ kind: "Undo" }),
  redo = () => channel.post({ kind: "Redo" }),
) {
  /** @param {KeyboardEvent} event */
  const handle = (event) => {
    const key = event.key?.toLowerCase();
    if (!(event.ctrlKey || event.metaKey) || isTyping(event) || (key !== "z" && key !== "y"))
      return;
    event.preventDefault();
    if (key === "y" || event.shiftKey) redo();
    else undo();
  };
  listen(view, document, "keydown", handle, true);
}

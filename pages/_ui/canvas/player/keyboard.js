/** The keyboard in the player. `SHORTCUTS` is also the help that the "?" button shows. */

import { viewKey } from "../camera.js";
import { isTyping } from "../dom.js";
import { listen } from "../listen.js";
import { listenToUndo } from "../undo.js";

export const SHORTCUTS = [
  ["Step", "The buttons, the slider, or a bar of the cost", "← and →, Home, End"],
  ["Play or pause", "The play button", "Space"],
  ["Slower, faster", "The Speed list", "[ and ]"],
  ["Move through a lesson", "The buttons beside its caption", "Page Up, Page Down"],
  ["See a table", "Click a factor, node, clique or message", "Tab to it, Enter"],
  ["Enlarge a view", "The button in its corner", "1 to 4"],
  ["Pan", "Drag the background", "Alt+arrow keys"],
  ["Zoom, fit", "Wheel, buttons", "+, −, F"],
];

/**
 * @typedef {object} Played
 * @property {HTMLElement} element
 * @property {import("./transport.js").Transport} transport
 * @property {{stage: import("./stage.js").Stage, panes: import("./pane.js").Pane[]}} desk
 * @property {HTMLElement} [help]
 */

/** @param {Played} player */
export function listenToKeys(player) {
  /** @param {KeyboardEvent} event */
  const handle = (event) => {
    const [target] = event.composedPath();
    if (!(target instanceof Element) || target.closest("dialog, [role=dialog]")) return;
    const presses = event.key === " " && target.matches("button:focus-visible, a");
    if (presses || (isTyping(event) && !event.key?.startsWith("Page"))) return;
    const action = actionFor(player, event);
    if (action) event.preventDefault();
    action?.();
  };
  listen(player.element, document, "keydown", handle, true);
  listenToUndo(player.element);
}

/**
 * @param {Played} player
 * @param {KeyboardEvent} event
 * @returns {(() => void) | undefined}
 */
function actionFor({ desk, transport, help }, event) {
  const viewing = viewKey(desk.stage.camera, () => desk.stage.fit(), event);
  if (viewing || event.altKey || event.ctrlKey || event.metaKey) return viewing;
  if (/^[1-4]$/.test(event.key)) return () => desk.panes[Number(event.key) - 1]?.enlarge();
  if (event.key === "?") return () => help?.togglePopover();
  return transport.element.isConnected ? transportKey(transport, event) : undefined;
}

/**
 * @param {import("./transport.js").Transport} transport
 * @param {KeyboardEvent} event
 * @returns {(() => void) | undefined}
 */
export function transportKey(transport, event) {
  const back = () => transport.seek(transport.index - 1);
  const on = () => transport.seek(transport.index + 1);
  return {
    " ": () => transport.toggle(),
    ArrowLeft: back,
    ArrowUp: back,
    PageUp: back,
    ArrowRight: on,
    ArrowDown: on,
    PageDown: on,
    Home: () => transport.seek(0),
    End: () => transport.seek(Infinity),
    "[": () => transport.faster(-1),
    "]": () => transport.faster(1),
  }[event.key];
}

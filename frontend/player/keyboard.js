/** The keyboard in the player. `SHORTCUTS` is also the help that the "?" button shows. */

import { viewKey } from "../graph/camera.js";
import { isTyping } from "../widgets/dom.js";
import { listen } from "../widgets/listen.js";
import { listenToUndo } from "../widgets/undo.js";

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
 * @property {import("./playback-bar.js").PlaybackBar} playbackBar
 * @property {{graphView: import("./graph-view.js").GraphView, panes: import("./pane.js").Pane[]}} stepPanels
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
function actionFor({ stepPanels, playbackBar, help }, event) {
  const viewing = viewKey(stepPanels.graphView.camera, () => stepPanels.graphView.fit(), event);
  if (viewing || event.altKey || event.ctrlKey || event.metaKey) return viewing;
  if (/^[1-4]$/.test(event.key)) return () => stepPanels.panes[Number(event.key) - 1]?.enlarge();
  if (event.key === "?") return () => help?.togglePopover();
  return playbackBar.element.isConnected ? transportKey(playbackBar, event) : undefined;
}

/**
 * @param {import("./playback-bar.js").PlaybackBar} playbackBar
 * @param {KeyboardEvent} event
 * @returns {(() => void) | undefined}
 */
export function transportKey(playbackBar, event) {
  const back = () => playbackBar.seek(playbackBar.index - 1);
  const on = () => playbackBar.seek(playbackBar.index + 1);
  return {
    " ": () => playbackBar.toggle(),
    ArrowLeft: back,
    ArrowUp: back,
    PageUp: back,
    ArrowRight: on,
    ArrowDown: on,
    PageDown: on,
    Home: () => playbackBar.seek(0),
    End: () => playbackBar.seek(Infinity),
    "[": () => playbackBar.faster(-1),
    "]": () => playbackBar.faster(1),
  }[event.key];
}

/** The keyboard in the editor. `SHORTCUTS` is also the help that the "?" button shows. */

import { DIRECTIONS, viewKey } from "../graph/camera.js";
import { isTyping } from "../widgets/dom.js";
import { listenToUndo } from "../widgets/undo.js";

/** @typedef {import("./editor.js").Editor} Editor */

export const SHORTCUTS = [
  ["Observe or withdraw a state", "Click it", "1 to 9, or Tab to it and Space"],
  ["Rule out, weigh or set states", "The list at the top left", "M, again for the next"],
  ["Select a node", "Click its name", "Arrow keys"],
  ["Select several", "Shift-drag a box, or Shift-click", "Ctrl+arrow keys, Ctrl+A"],
  ["Add a node", "Double-click the background", "N"],
  ["Add a text box", "Toolbar", "B"],
  ["Rename", "Double-click the name", "Enter or F2"],
  ["Move", "Drag the card", "Shift+arrow keys"],
  ["Draw an arrow", "Drag from the card's edge", "A, arrow keys, Enter"],
  ["Select an arrow", "Click it", "E, again for the next"],
  ["Reverse it", "Toolbar", "R"],
  ["Repeat nodes in a plate", "Toolbar", "P"],
  ["Delete", "Toolbar", "Delete"],
  ["Copy, cut, paste", "Toolbar", "Ctrl+C, Ctrl+X, Ctrl+V"],
  ["Undo, redo", "Toolbar", "Ctrl+Z, Ctrl+Y"],
  ["Pan", "Drag the background", "Alt+arrow keys"],
  ["Zoom, fit, tidy", "Wheel, toolbar", "+, −, F, T"],
  ["Find a node", "Toolbar", "/"],
];

/** @param {Editor} editor */
export function listenToKeys(editor) {
  editor.element.addEventListener("keydown", (event) => {
    const activates = event.key === "Enter" || event.key === " ";
    if (isTyping(event) || (activates && event.target instanceof HTMLButtonElement)) return;
    const action = actionFor(editor, event);
    if (action) event.preventDefault();
    action?.();
  });
  listenToUndo(
    editor.element,
    () => editor.commands.undo(),
    () => editor.commands.redo(),
  );
}

/**
 * @param {Editor} editor
 * @param {KeyboardEvent} event
 * @returns {(() => void) | undefined}
 */
function actionFor(editor, event) {
  const { editorState, camera, commands } = editor;
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  const viewing = viewKey(camera, () => commands.fit(), event);
  if (viewing || event.altKey) return viewing;
  const direction = DIRECTIONS[key];
  if (direction) return () => steer(editor, event, direction);
  if (event.ctrlKey || event.metaKey) {
    return {
      a: () => editorState.select(editorState.nodes.keys()),
      c: () => commands.copy(),
      x: () => commands.cut(),
      v: () => commands.paste(),
    }[key];
  }
  const row = /** @type {Element} */ (event.target).closest("[data-state]");
  const node = editorState.single;
  if (key === "Enter" && commands.arrowFrom !== null) return () => commands.endArrow(node?.name);
  if (row && (key === " " || (key === "Enter" && row.matches(":focus-visible")))) {
    const name = row.closest("[data-node]")?.getAttribute("data-node") ?? "";
    return () => commands.toggle(name, row.getAttribute("data-state") ?? undefined);
  }
  if (node && /^[1-9]$/.test(key))
    return () => commands.toggle(node.name, node.states[Number(key) - 1]);
  return {
    n: () => commands.addNode(),
    Enter: () => commands.rename(),
    F2: () => commands.rename(),
    a: () => commands.startArrow(),
    e: () => nextArrow(editorState),
    r: () => commands.reverse(),
    Delete: () => commands.remove(),
    Backspace: () => commands.remove(),
    b: () => editor.texts.write(null),
    m: () => nextWay(editor),
    p: () => commands.plate(),
    t: () => commands.tidy(),
    "/": () => editor.toolbar.finder.focus(),
    "?": () => editor.toolbar.help.togglePopover(),
    Escape: editor.toolbar.help.matches(":popover-open") ? undefined : () => backOut(editor),
  }[key];
}

/** @param {Editor} editor */
function nextWay(editor) {
  const { way } = editor.toolbar;
  way.selectedIndex = (way.selectedIndex + 1) % way.length;
  editor.refresh();
}

/** @param {Editor} editor */
function backOut({ editorState, commands, notices }) {
  if (commands.arrowFrom !== null) commands.endArrow();
  else if (notices.element.firstChild) notices.dismiss();
  else editorState.select([]);
}

/**
 * @param {Editor} editor
 * @param {KeyboardEvent} event
 * @param {Point} direction
 */
function steer({ editorState, camera, commands, picture }, event, [dx, dy]) {
  if (event.shiftKey) {
    const nodes = editorState.selection;
    for (const node of nodes)
      node.position = [node.position[0] + 20 * dx, node.position[1] + 20 * dy];
    return commands.place(nodes);
  }
  const current = editorState.selection.at(-1);
  const [x, y] = current?.position ?? camera.centre;
  let [best, least] = [current, Infinity];
  for (const node of editorState.nodes.values()) {
    const [offX, offY] = [node.position[0] - x, node.position[1] - y];
    const [ahead, aside] = [offX * dx + offY * dy, Math.abs(offX * dy - offY * dx)];
    const cost = current ? (ahead > 0 ? ahead + 2 * aside : Infinity) : Math.hypot(offX, offY);
    if (cost < least) [best, least] = [node, cost];
  }
  if (best) commands.goTo(best, { extend: event.ctrlKey || event.metaKey });
  if (commands.arrowFrom !== null && best?.name !== commands.arrowFrom) {
    picture.sketchArrow(editorState.nodes.get(commands.arrowFrom), best);
  }
}

/** @param {import("./editor-state.js").EditorState} editorState */
function nextArrow(editorState) {
  const name = editorState.single?.name;
  const arrows = editorState.arrows.filter((arrow) => name === undefined || arrow.includes(name));
  const current = editorState.selectedArrow ? arrows.indexOf(editorState.selectedArrow) : -1;
  editorState.select(editorState.selected, arrows[(current + 1) % arrows.length]);
}

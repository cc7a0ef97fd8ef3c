/** The row of buttons above the editor's surface. */

import { viewButtons } from "../graph/camera.js";
import { Controls } from "../widgets/controls.js";
import { button, html, menu, offer, press } from "../widgets/dom.js";
import { Finder } from "../widgets/finder.js";
import { helpFor } from "../widgets/help.js";
import { SHORTCUTS } from "./keyboard.js";

/** @type {[string, string][]} */
const WAYS = [
  ["observe", "Click to observe"],
  ["rule-out", "Click to rule out"],
  ["weigh", "Click for a likelihood"],
  ["do", "Click to set: do()"],
];

export class Toolbar {
  /** Whether dragging the background selects instead of panning. */
  boxSelects = false;
  /** @type {[HTMLButtonElement, (scene: EditorScene) => unknown][]} */
  #conditions = [];

  /** @param {import("./editor.js").Editor} editor */
  constructor(editor) {
    const { editorState, camera, commands } = editor;
    /**
     * @param {string} label
     * @param {string} symbol
     * @param {string} keys
     * @param {() => void} act
     * @param {(scene: EditorScene) => unknown} enabled
     */
    const tool = (label, symbol, keys, act, enabled = () => true) => {
      const click = () => {
        camera.surface.focus(); // so that the keys go on working, even once the button is disabled
        act();
      };
      const element = button(label, symbol, click, { keys, worded: label.startsWith("Add") });
      this.#conditions.push([element, enabled]);
      return element;
    };
    const box = tool("Select with a box", "highlight_alt", "Shift-drag", () => {
      this.boxSelects = !this.boxSelects;
      press(box, this.boxSelects);
    });
    const rule = () => html("span", { class: "rule" });
    this.finder = new Finder({
      label: "Find a node",
      options: () => [...editorState.nodes.values()],
      choose: (node) => commands.goTo(node, { zoom: 0.9 }),
      leave: () => camera.surface.focus(),
    });
    const tick = "The small mark on a bar shows where it stood before the last finding.";
    const [helpButton, help] = helpFor(SHORTCUTS, tick);
    this.help = help;
    this.way = menu("A click on a state", () => editor.refresh());
    offer(this.way, WAYS, "observe");
    this.more = new Controls();
    const text = tool("Text box", "sticky_note_2", "B", () => editor.texts.write(null));
    this.element = html(
      "div",
      { class: "toolbar", role: "toolbar", "aria-label": "Canvas" },
      tool("Add node", "add_box", "N", () => commands.addNode()),
      tool(
        "Add arrow",
        "arrow_outward",
        "A",
        () => commands.startArrow(),
        () => editorState.nodes.size > 1,
      ),
      rule(),
      tool(
        "Undo",
        "undo",
        "Ctrl+Z",
        () => commands.undo(),
        (scene) => scene.canUndo,
      ),
      tool(
        "Redo",
        "redo",
        "Ctrl+Y",
        () => commands.redo(),
        (scene) => scene.canRedo,
      ),
      rule(),
      press(box, false),
      tool(
        "Rename",
        "edit",
        "F2",
        () => commands.rename(),
        () => editorState.single,
      ),
      tool(
        "Copy",
        "content_copy",
        "Ctrl+C",
        () => commands.copy(),
        () => editorState.selected.size,
      ),
      tool(
        "Paste",
        "content_paste",
        "Ctrl+V",
        () => commands.paste(),
        (scene) => scene.canPaste,
      ),
      tool(
        "Reverse arrow",
        "swap_horiz",
        "R",
        () => commands.reverse(),
        () => editorState.selectedArrow,
      ),
      tool(
        "Repeat in a plate",
        "filter_none",
        "P",
        () => commands.plate(),
        () => editorState.selected.size,
      ),
      tool(
        "Delete",
        "delete",
        "Delete",
        () => commands.remove(),
        () => editorState.selected.size || editorState.selectedArrow,
      ),
      rule(),
      tool(
        "Tidy layout",
        "account_tree",
        "T",
        () => commands.tidy(),
        () => editorState.nodes.size,
      ),
      ...viewButtons(camera, () => commands.fit()),
      this.finder.element,
      helpButton,
      this.help,
      html("div", { class: "row second" }, this.way, text, this.more.element),
    );
  }

  /** @param {EditorScene} scene */
  update(scene) {
    this.more.update(scene.tools);
    for (const [element, enabled] of this.#conditions) element.disabled = !enabled(scene);
  }
}

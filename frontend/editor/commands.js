/** What the mouse, the keyboard and the toolbar can all do. */

import { channel } from "../channel/channel.js";
import { boundsOf } from "../graph/geometry.js";
import { askForLikelihood } from "./likelihood.js";
import { frameOf } from "./plates.js";

/** @typedef {import("./editor-state.js").BoardNode} BoardNode */

const FIT_AFTER_PASTE_UP_TO = 40;

export class Commands {
  /** @type {string | null} the node that an arrow starts from, while its end is being chosen */
  arrowFrom = null;
  /** @type {Point} the size of what was copied */
  #copied = [0, 0];

  /** @param {import("./editor.js").Editor} editor */
  constructor(editor) {
    this.editor = editor;
    this.editorState = editor.editorState;
    this.camera = editor.camera;
  }

  /** @param {LinkEvent} event */
  edit(event) {
    this.editor.notices.dismiss();
    this.editorState.post(event);
  }

  /**
   * @param {Point} [at] by default, a free place near the selection or the middle
   * @param {string} [parent]
   */
  addNode(at, parent) {
    const near = this.editorState.single?.position;
    const [x, y] =
      at ?? this.editorState.freePlace(near ? [near[0], near[1] + 145] : this.camera.centre);
    const name = this.editorState.freeName();
    this.edit({ kind: "AddNode", name, position: [Math.round(x), Math.round(y)], parent });
    this.editorState.select([name]);
    this.rename();
  }

  rename() {
    const node = this.editorState.single;
    if (!node) return;
    this.camera.reveal([node], 0.4);
    this.editor.namer.open(node);
  }

  /**
   * @param {string} node
   * @param {string} name
   */
  renameTo(node, name) {
    const selected = [...this.editorState.selected].map((each) => (each === node ? name : each));
    this.editorState.selected = new Set(selected);
    this.edit({ kind: "RenameNode", node, name });
  }

  /**
   * @param {string} node
   * @param {string | undefined} state
   */
  toggle(node, state) {
    const [way, shown] = [this.editor.toolbar.way.value, this.editorState.nodes.get(node)];
    if (state === undefined || !shown) return;
    if (way !== "weigh") this.edit({ kind: "ToggleFinding", node, state, way });
    else askForLikelihood(this.editor, shown, state, this.editor.findingOn(node));
  }

  /** @param {BoardNode[]} nodes already at their new positions */
  place(nodes) {
    const positions = nodes.map(({ name, position }) => [name, position.map(Math.round)]);
    if (nodes.length) this.edit({ kind: "Move", positions: Object.fromEntries(positions) });
  }

  startArrow() {
    this.arrowFrom = this.editorState.single?.name ?? null;
    if (this.arrowFrom === null) {
      this.editor.notices.show(["First click the name of the node that the arrow starts from."]);
    } else this.editor.notices.dismiss();
    this.editor.refresh();
  }

  /** @param {string} [child] left out to give the arrow up */
  endArrow(child) {
    const parent = this.arrowFrom;
    this.arrowFrom = null;
    this.editor.picture.sketchArrow();
    if (parent !== null && child !== undefined && child !== parent) {
      this.edit({ kind: "AddArrow", parent, child });
      this.editorState.select([child]);
    }
    this.editor.refresh();
  }

  reverse() {
    const [parent, child] = this.editorState.selectedArrow ?? [];
    if (parent !== undefined) this.edit({ kind: "ReverseArrow", parent, child });
  }

  remove() {
    const { selected, selectedArrow } = this.editorState;
    if (selectedArrow) this.edit({ kind: "Remove", arrows: [selectedArrow] });
    else if (selected.size) this.edit({ kind: "Remove", nodes: [...selected] });
    this.editorState.select([]);
  }

  plate() {
    this.edit({ kind: "PutInPlate", nodes: [...this.editorState.selected] });
  }

  copy() {
    if (!this.editorState.selected.size) return;
    const { left, top, right, bottom } = boundsOf(this.editorState.selection);
    this.#copied = [right - left, bottom - top];
    channel.post({ kind: "Copy", nodes: [...this.editorState.selected] });
  }

  cut() {
    if (!this.editorState.selected.size) return;
    this.copy();
    this.edit({ kind: "Remove", nodes: [...this.editorState.selected] });
  }

  paste() {
    const near = this.editorState.selection[0]?.position ?? this.camera.centre;
    this.editorState.select([]); // or a key pressed before the copies arrive would act on the originals
    this.edit({ kind: "PasteAt", position: this.editorState.freePlace(near, this.#copied) });
    this.editor.afterwards(() => {
      const { selection, nodes } = this.editorState;
      if (selection.every((node) => this.camera.shows([node]))) return;
      if (nodes.size <= FIT_AFTER_PASTE_UP_TO) this.fit();
      else this.camera.reveal(selection);
    });
  }

  undo() {
    this.edit({ kind: "Undo" });
  }

  redo() {
    this.edit({ kind: "Redo" });
  }

  tidy() {
    this.edit({ kind: "Tidy" });
    this.editor.afterwards(() => this.fit());
  }

  fit() {
    const { editorState } = this;
    const frames = () =>
      editorState.drawing.plates.flatMap((plate) => frameOf(plate, editorState.nodes));
    this.camera.fit(() => [...editorState.nodes.values(), ...frames(), ...this.editor.texts.boxes]);
  }

  /**
   * Select a node, bring it into view and give it the keyboard.
   * @param {BoardNode} node
   */
  goTo(node, { extend = false, zoom = 0 } = {}) {
    this.editorState.select(extend ? [...this.editorState.selected, node.name] : [node.name]);
    this.camera.reveal([node], zoom);
    this.editor.picture.cards.get(node.name)?.element.focus({ preventScroll: true });
  }
}

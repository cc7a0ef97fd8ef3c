/** What the mouse, the keyboard and the toolbar can all do. */

import { boundsOf } from "../geometry.js";
import { link } from "../link/link.js";
import { askForLikelihood } from "./likelihood.js";
import { frameOf } from "./plates.js";

/** @typedef {import("./board.js").BoardNode} BoardNode */

const FIT_AFTER_PASTE_UP_TO = 40;

export class Commands {
  /** @type {string | null} the node that an arrow starts from, while its end is being chosen */
  arrowFrom = null;
  /** @type {Point} the size of what was copied */
  #copied = [0, 0];

  /** @param {import("./editor.js").Editor} editor */
  constructor(editor) {
    this.editor = editor;
    this.board = editor.board;
    this.camera = editor.camera;
  }

  /** @param {LinkEvent} event */
  edit(event) {
    this.editor.notices.dismiss();
    this.board.post(event);
  }

  /**
   * @param {Point} [at] by default, a free place near the selection or the middle
   * @param {string} [parent]
   */
  addNode(at, parent) {
    const near = this.board.single?.position;
    const [x, y] = at ?? this.board.freePlace(near ? [near[0], near[1] + 145] : this.camera.centre);
    const name = this.board.freeName();
    this.edit({ kind: "AddNode", name, position: [Math.round(x), Math.round(y)], parent });
    this.board.select([name]);
    this.rename();
  }

  rename() {
    const node = this.board.single;
    if (!node) return;
    this.camera.reveal([node], 0.4);
    this.editor.namer.open(node);
  }

  /**
   * @param {string} node
   * @param {string} name
   */
  renameTo(node, name) {
    const selected = [...this.board.selected].map((each) => (each === node ? name : each));
    this.board.selected = new Set(selected);
    this.edit({ kind: "RenameNode", node, name });
  }

  /**
   * @param {string} node
   * @param {string | undefined} state
   */
  toggle(node, state) {
    const [way, shown] = [this.editor.toolbar.way.value, this.board.nodes.get(node)];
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
    this.arrowFrom = this.board.single?.name ?? null;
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
      this.board.select([child]);
    }
    this.editor.refresh();
  }

  reverse() {
    const [parent, child] = this.board.selectedArrow ?? [];
    if (parent !== undefined) this.edit({ kind: "ReverseArrow", parent, child });
  }

  remove() {
    const { selected, selectedArrow } = this.board;
    if (selectedArrow) this.edit({ kind: "Remove", arrows: [selectedArrow] });
    else if (selected.size) this.edit({ kind: "Remove", nodes: [...selected] });
    this.board.select([]);
  }

  plate() {
    this.edit({ kind: "PutInPlate", nodes: [...this.board.selected] });
  }

  copy() {
    if (!this.board.selected.size) return;
    const { left, top, right, bottom } = boundsOf(this.board.selection);
    this.#copied = [right - left, bottom - top];
    link.post({ kind: "Copy", nodes: [...this.board.selected] });
  }

  cut() {
    if (!this.board.selected.size) return;
    this.copy();
    this.edit({ kind: "Remove", nodes: [...this.board.selected] });
  }

  paste() {
    const near = this.board.selection[0]?.position ?? this.camera.centre;
    this.board.select([]); // or a key pressed before the copies arrive would act on the originals
    this.edit({ kind: "PasteAt", position: this.board.freePlace(near, this.#copied) });
    this.editor.afterwards(() => {
      const { selection, nodes } = this.board;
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
    const { board } = this;
    const frames = () => board.drawing.plates.flatMap((plate) => frameOf(plate, board.nodes));
    this.camera.fit(() => [...board.nodes.values(), ...frames(), ...this.editor.texts.boxes]);
  }

  /**
   * Select a node, bring it into view and give it the keyboard.
   * @param {BoardNode} node
   */
  goTo(node, { extend = false, zoom = 0 } = {}) {
    this.board.select(extend ? [...this.board.selected, node.name] : [node.name]);
    this.camera.reveal([node], zoom);
    this.editor.picture.cards.get(node.name)?.element.focus({ preventScroll: true });
  }
}

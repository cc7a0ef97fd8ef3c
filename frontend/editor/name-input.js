/** The box in which a node is renamed, on top of its card. */

import { html } from "../widgets/dom.js";

export class NameInput {
  element = html("input", { class: "name-input", "aria-label": "Node name", hidden: true });
  /** @type {DrawnNode | null} */
  #node = null;

  /** @param {import("./editor.js").Editor} editor */
  constructor(editor) {
    this.editor = editor;
    this.element.addEventListener("blur", () => this.close());
    this.element.addEventListener("keydown", (event) => {
      if (event.isComposing || (event.key !== "Enter" && event.key !== "Escape")) return;
      event.stopPropagation();
      if (event.key === "Escape") this.element.value = "";
      else if (this.#refuseTaken()) return;
      editor.camera.surface.focus();
    });
  }

  /** @param {DrawnNode} node */
  open(node) {
    this.#node = node;
    Object.assign(this.element, { hidden: false, value: node.name });
    this.follow();
    this.element.focus({ preventScroll: true });
    this.element.select();
  }

  /** Stay on the card when the view moves. */
  follow() {
    if (!this.#node) return;
    const { x, y, zoom } = this.editor.camera;
    const { position, size } = this.#node;
    const width = Math.max(size[0] * zoom, 130);
    Object.assign(this.element.style, {
      left: `${x + position[0] * zoom - width / 2}px`,
      top: `${y + (position[1] - size[1] / 2) * zoom}px`,
      width: `${width}px`,
    });
  }

  /** Send the new name, if there is one, and return the old and new names. */
  close() {
    if (!this.#node) return undefined;
    const [from, to] = [this.#node.name, this.element.value.trim()];
    const refused = this.#refuseTaken();
    this.#node = null;
    this.element.hidden = true;
    if (refused || !to || to === from.trim()) return undefined;
    this.editor.commands.renameTo(from, to);
    return { from, to };
  }

  #refuseTaken() {
    const name = this.element.value.trim();
    const taken = name !== this.#node?.name && this.editor.state.nodes.has(name);
    if (taken)
      this.editor.notices.show(
        [`There is a node named ${name} already. Choose another name.`],
        true,
      );
    return taken;
  }
}

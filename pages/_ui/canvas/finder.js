/** Finding a node by its name or label. */

import { html, set } from "../dom.js";

const MOST = 10;

/** @param {string} text */
const fold = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase().trim();

export class Finder {
  #input = html("input", {
    placeholder: "Find a node",
    "aria-label": "Find a node",
    role: "combobox",
    "aria-controls": "matches",
    "aria-expanded": "false",
    autocomplete: "off",
  });
  #list = html("ul", { id: "matches", role: "listbox", "aria-label": "Matches", hidden: true });
  /** @type {import("./board.js").BoardNode[]} */
  #matches = [];
  #active = 0;
  element = html("div", { class: "finder" }, this.#input, this.#list);

  /** @param {import("./editor.js").Editor} editor */
  constructor(editor) {
    this.editor = editor;
    set(this.#input, {
      input: () => this.#search(),
      blur: () => this.#clear(),
      keydown: (event) => this.#key(event),
    });
  }

  focus() {
    this.#input.focus();
  }

  #search() {
    const wanted = fold(this.#input.value);
    const found = [...this.editor.board.nodes.values()]
      .map((node) => ({ node, at: fold(node.title).indexOf(wanted) }))
      .filter(({ at }) => at >= 0)
      .sort((a, b) => Math.sign(a.at) - Math.sign(b.at) || a.node.name.length - b.node.name.length);
    this.#matches = wanted ? found.slice(0, MOST).map(({ node }) => node) : [];
    const options = this.#matches.map((node, index) =>
      html(
        "li",
        { id: `match-${index}`, role: "option", mousedown: (event) => this.#choose(event, index) },
        node.title,
      ),
    );
    const rest =
      found.length > MOST ? `and ${found.length - MOST} more` : found.length ? "" : "No such node";
    this.#list.replaceChildren(...options, ...(rest ? [html("li", { class: "rest" }, rest)] : []));
    this.#list.hidden = !wanted;
    set(this.#input, { "aria-expanded": String(Boolean(wanted)) });
    this.#activate(0);
  }

  /** @param {number} index */
  #activate(index) {
    this.#active = (index + this.#matches.length) % (this.#matches.length || 1);
    for (const [at, option] of this.#list.querySelectorAll("[role=option]").entries()) {
      set(option, { "aria-selected": String(at === this.#active) });
    }
    set(this.#input, {
      "aria-activedescendant": this.#matches.length > 0 && `match-${this.#active}`,
    });
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    if (event.key === "ArrowDown") this.#activate(this.#active + 1);
    else if (event.key === "ArrowUp") this.#activate(this.#active - 1);
    else if (event.key === "Enter") this.#choose(event, this.#active);
    else if (event.key === "Escape") this.editor.camera.surface.focus();
  }

  /**
   * @param {Event} event
   * @param {number} index
   */
  #choose(event, index) {
    event.preventDefault();
    const node = this.#matches[index];
    if (node) this.editor.commands.goTo(node, { zoom: 0.9 });
  }

  #clear() {
    this.#input.value = "";
    this.#search();
  }
}

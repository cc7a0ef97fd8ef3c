/** A table of texts, in which a row or a cell may be chosen. */

import { html, set } from "../dom.js";
import { link } from "../link/link.js";

export class Listing {
  element = html("div", { class: "listing" });
  #shown = "";

  /** @param {ListingScene} scene */
  update(scene) {
    const { label, head, rows, numbers, what, chosen, byCell, reserve } = scene;
    this.element.style.maxHeight = `max(6em, var(--room) - ${reserve}px)`;
    const content = JSON.stringify([head, rows]);
    if (content !== this.#shown) {
      this.#shown = content;
      const side = (/** @type {number} */ at) => at >= numbers && "number";
      const body = rows.map(({ key, cells, mark }) => {
        /** @param {number} column */
        const choose = (column) => link.post({ kind: "Choose", what, key, column });
        const drawn = cells.map(([main, ...rest], at) => {
          const chooses = what && (byCell ? rest.length > 0 : at === 0);
          const lines = [html("span", {}, main), ...rest.map((line) => html("small", {}, line))];
          const inner = chooses ? [html("button", { type: "button" }, ...lines)] : lines;
          const click = what && (chooses || !byCell) ? () => choose(at) : undefined;
          return html("td", { class: side(at), click }, ...inner);
        });
        return html("tr", { class: mark || false, "data-key": key }, ...drawn);
      });
      const heads = head.map((text, at) => html("th", { scope: "col", class: side(at) }, text));
      const table = html(
        "table",
        { "aria-label": label },
        html("thead", {}, html("tr", {}, ...heads)),
        html("tbody", {}, ...body),
      );
      this.element.replaceChildren(table);
    }
    set(this.element, { tabindex: what ? false : 0 });
    for (const each of this.element.querySelectorAll("[aria-current]")) each.ariaCurrent = null;
    const row =
      this.element.querySelector("tbody")?.rows[rows.findIndex(({ key }) => key === chosen?.[0])];
    const marked = byCell ? row?.cells[chosen?.[1] ?? 0] : row;
    if (marked) marked.ariaCurrent = "true";
  }
}

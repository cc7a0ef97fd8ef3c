/** The other documents that this browser has kept. */

import { button, html } from "./dom.js";
import { autosave } from "./link/autosave.js";
import { link } from "./link/link.js";
import * as shelf from "./link/shelf.js";

export class Recent {
  element = html("section", { class: "recent", "aria-label": "Recent documents" });

  async update() {
    const entries = await shelf.list().catch(() => []);
    const others = entries.filter(({ id, disposable }) => id !== autosave.id && !disposable);
    const caption = others.length
      ? "Recent, kept in this browser"
      : "Your earlier work will be listed here.";
    this.element.replaceChildren(
      html("p", {}, caption),
      html("ul", {}, ...others.map((entry) => this.#row(entry))),
    );
  }

  /** @param {Entry} entry */
  #row(entry) {
    const when = new Date(entry.updated).toLocaleString([], {
      day: "numeric",
      month: "short",
      hour: "numeric",
      minute: "2-digit",
    });
    const open = async () => {
      const stored = await autosave.offer(entry.id);
      if (stored) link.post({ kind: "Restore", ...stored });
      else this.update();
    };
    const remove = async () => {
      if (!confirm(`Remove “${entry.title}” from this browser? This cannot be undone.`)) return;
      await shelf.remove(entry);
      this.update();
    };
    return html(
      "li",
      {},
      html(
        "button",
        { type: "button", class: "entry", click: open },
        html("span", { class: "words" }, entry.title),
        html("small", {}, `${entry.summary} · ${when}`),
      ),
      button(`Remove ${entry.title}`, "delete", remove),
    );
  }
}

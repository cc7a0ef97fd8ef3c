/** Boxes for the document's texts. Unlike Streamlit's own, they save while the cursor is in them. */

import { channel } from "../channel/channel.js";
import { html } from "./dom.js";

const PAUSE_MS = 500;

export class Fields {
  element = html("div", { class: "fields" });
  #subject = "";
  /** @type {Field[]} */
  #fields = [];

  /** @param {FieldsScene} scene */
  update({ id, event, fields }) {
    const subject = JSON.stringify([id, event]);
    const fresh = subject !== this.#subject;
    if (fresh) {
      this.#subject = subject;
      this.#fields = fields.map(
        (field) => new Field(field, (text) => channel.post({ ...event, [field.name]: text })),
      );
      this.element.replaceChildren(...this.#fields.map(({ element }) => element));
    }
    if (channel.awaits(event.kind) && !fresh) return;
    for (const [index, { text }] of fields.entries()) this.#fields[index].show(text);
  }
}

export class Field {
  #timer = 0;

  /**
   * @param {Omit<FieldData, "name" | "text">} field
   * @param {(text: string) => void} send
   */
  constructor({ label, lines = 1, hint = "", bare }, send) {
    const save = () => {
      if (!this.#timer) return;
      clearTimeout(this.#timer);
      this.#timer = 0;
      send(this.box.value);
    };
    const input = () => {
      clearTimeout(this.#timer);
      this.#timer = setTimeout(save, PAUSE_MS);
    };
    const attributes = { "aria-label": label, placeholder: hint, input, change: save, blur: save };
    this.box =
      lines > 1 ? html("textarea", { ...attributes, rows: lines }) : html("input", attributes);
    this.element = html("label", {}, !bare && label, this.box);
  }

  /** @param {string} text */
  show(text) {
    const typing = this.#timer || this.box.matches(":focus");
    if (!typing && this.box.value !== text) this.box.value = text;
  }
}

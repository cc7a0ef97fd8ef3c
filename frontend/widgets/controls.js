/** A row of controls that the server describes. See bnviz/screens/widgets/controls.py. */

import { channel } from "../channel/channel.js";
import { controlElement } from "./control-kinds.js";
import { html } from "./dom.js";
import { listenAsForm } from "./form.js";
import { listen } from "./listen.js";

/**
 * What a row needs of the view that it is in.
 * @typedef {object} Host
 * @property {(event: ChannelEvent) => void} post
 * @property {() => NetworkChoices["nodes"]} nodes
 */

/** @type {Host} */
const PLAIN = { post: (event) => channel.post(event), nodes: () => [] };

export class Controls {
  element = html("div", { class: "row control-row" });
  /** @type {Map<string, HTMLElement>} by what each shows, so that one in use is left alone */
  #shown = new Map();
  /** @type {Control[]} */
  #controls = [];
  /** @type {WeakMap<HTMLElement, string>} what each element edits, whatever its value */
  #subjects = new WeakMap();
  /** @type {HTMLElement | undefined} the one with a text that is typed and not yet sent */
  #typedIn;

  constructor(host = PLAIN) {
    this.host = host;
    this.element.addEventListener("input", (event) => {
      this.#typedIn = [...this.#shown.values()].find((each) => event.composedPath().includes(each));
    });
    for (const type of ["change", "focusout"])
      this.element.addEventListener(type, () => {
        this.#typedIn = undefined;
      });
    // A value that the server has refused must not stay in its box.
    listen(this.element, channel, "notice", ({ detail }) => {
      if (!detail.is_error) return;
      const stale = [...this.#shown].map(([key, element]) => {
        const kept = !element.matches("label, select");
        return /** @type {const} */ ([kept ? key : `old ${key}`, element]);
      });
      this.#shown = new Map(stale);
      this.update(this.#controls);
    });
  }

  /** @param {Control[]} controls */
  update(controls) {
    this.#controls = controls;
    const focused = this.element.querySelector(":focus")?.ariaLabel;
    const before = this.#shown;
    this.#shown = new Map(
      controls.map((control, at) => {
        const key = JSON.stringify([control.kind === "note" && at, control]);
        const subject = JSON.stringify([
          control.kind,
          control.label,
          "event" in control && control.event,
        ]);
        const typedIn = this.#typedIn?.matches("label") && this.#typedIn;
        if (typedIn && !before.has(key) && this.#subjects.get(typedIn) === subject)
          return [`old ${key}`, typedIn];
        const element = before.get(key) ?? controlElement(control, this.host);
        this.#subjects.set(element, subject);
        return [key, element];
      }),
    );
    const kept = new Set(this.#shown.values());
    for (const element of before.values()) if (!kept.has(element)) element.remove();
    for (const [at, element] of [...this.#shown.values()].entries()) {
      const there = this.element.children[at] ?? null;
      if (there !== element) this.element.insertBefore(element, there);
    }
    if (focused && !this.element.matches(":focus-within")) {
      const all = this.element.querySelectorAll("button, select, input");
      const again = /** @type {HTMLElement | undefined} */ (
        [...all].find((each) => each.ariaLabel === focused)
      );
      again?.focus();
      if (again instanceof HTMLInputElement) again.select();
    }
    return this;
  }
}

/** Rows of controls as a view of their own, beside the canvas. */
export class ControlRows {
  element = html("div", { class: "control-rows" });
  /** @type {Controls[]} */
  #rows = [];
  /** @type {ControlsScene["paste"]} */
  #paste;

  constructor(host = PLAIN) {
    this.host = host;
    listenAsForm(this.element, (block) => this.#paste && host.post({ ...this.#paste, ...block }));
  }

  /** @param {ControlsScene} scene */
  update({ rows, grid = false, paste }) {
    this.#paste = paste;
    this.element.classList.toggle("form", grid);
    this.element.style.setProperty("--across", String(rows[0]?.length));
    for (const gone of this.#rows.splice(rows.length)) gone.element.remove();
    for (const [at, controls] of rows.entries()) {
      this.#rows[at] ??= new Controls(this.host);
      const { element } = this.#rows[at].update(controls);
      if (!element.parentNode) this.element.append(element);
      element.hidden = !controls.length;
    }
  }
}

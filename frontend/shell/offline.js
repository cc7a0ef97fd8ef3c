/** The Download menu's content while the server does not answer. */

import { channel } from "../channel/channel.js";
import { isConnected } from "../channel/connection.js";
import { button, html, set } from "../widgets/dom.js";
import { listen } from "../widgets/listen.js";
import { saveOpen } from "../widgets/save.js";

const PATIENCE_MS = 2000;

export class OfflineMenu {
  #words = html("p");
  #timer = 0;
  #unanswered = false;
  element = html(
    "section",
    { class: "offline", hidden: true },
    set(button("bnviz file (.bnviz.json)", "download", saveOpen, { worded: true }), {
      class: "outlined",
    }),
    this.#words,
  );

  constructor() {
    listen(this.element, channel, "change", () => this.#show());
  }

  /** @param {OfflineScene} scene */
  update({ filled }) {
    clearTimeout(this.#timer);
    this.#unanswered = false;
    if (!filled) {
      this.#timer = setTimeout(() => {
        this.#unanswered = true;
        this.#show();
      }, PATIENCE_MS);
    }
    this.#show();
  }

  #show() {
    this.element.hidden = isConnected() && !this.#unanswered;
    const waiting = channel.pending.some(({ kind }) => !["Resume", "Select"].includes(kind));
    this.#words.textContent = [
      "The server is not answering, so only this browser's copy of your work can be downloaded.",
      waiting
        ? "That copy does not have your latest changes. They will be sent when the server answers."
        : "",
    ].join(" ");
  }
}

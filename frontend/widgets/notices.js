/** Messages that float over the canvas. */

import { autosave } from "../channel/autosave.js";
import { channel } from "../channel/channel.js";
import { button, html, icon } from "./dom.js";
import { listen } from "./listen.js";

export class Notices {
  element = html("div", { class: "notices", role: "alert" });

  #isNew = false;

  /** @param {() => void} onDismiss */
  constructor(onDismiss = () => {}) {
    this.onDismiss = onDismiss;
    listen(this.element, channel, "notice", ({ detail }) => {
      this.#isNew = true;
      this.show(detail.lines, detail.is_error);
    });
    listen(this.element, autosave, "copied", () =>
      this.show([
        "This network is also open in another tab, so this tab now saves to a copy of its own. " +
          "The other version is listed under Open.",
      ]),
    );
    listen(this.element, autosave, "put-back", () =>
      this.show([
        "This network was removed from the browser's storage. It is still open here, so it has " +
          "been saved again.",
      ]),
    );
    let failed = false;
    listen(this.element, autosave, "change", () => {
      if (autosave.state === "failed" && !failed) {
        const advice =
          "Download your work, or free some space: choose Open and remove old documents.";
        this.show(
          [`The browser's storage is full or switched off, so nothing is saved. ${advice}`],
          true,
        );
      }
      failed = autosave.state === "failed";
    });
  }

  /** @param {string[]} lines */
  show(lines, isError = false) {
    this.element.replaceChildren(
      html(
        "div",
        { class: isError ? "notice error" : "notice" },
        icon(isError ? "error" : "info"),
        html("div", {}, ...lines.map((line) => html("p", {}, line))),
        button("Dismiss", "close", () => this.dismiss()),
      ),
    );
  }

  /**
   * Call with each scene. A notice that came with this very scene is kept.
   * @param {boolean} outdated whether the scene has moved on from an earlier notice
   */
  expire(outdated) {
    if (outdated && !this.#isNew) this.dismiss();
    this.#isNew = false;
  }

  dismiss() {
    if (!this.element.firstChild) return;
    this.element.replaceChildren();
    this.onDismiss();
  }
}

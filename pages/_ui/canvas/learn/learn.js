/** The Learn page's own part of the link: its notices, and asking for more work. */

import { html } from "../dom.js";
import { link } from "../link/link.js";
import { listen } from "../listen.js";
import { Notices } from "../notices.js";
import { statusLight } from "../status.js";

export class Learn {
  #notices = new Notices();
  #noticed = false;
  #working = false;
  element = html(
    "div",
    { class: "learn" },
    statusLight("Open network saved"),
    this.#notices.element,
  );

  constructor() {
    listen(this.element, link, "notice", () => {
      this.#noticed = true;
    });
  }

  /** @param {{working: boolean}} scene a new one comes with each run of the page */
  update({ working }) {
    // A notice goes with the next thing that the user does.
    if (!this.#noticed && !this.#working) this.#notices.dismiss();
    [this.#noticed, this.#working] = [false, working];
    if (working && !link.pending.length) link.post({ kind: "Advance" });
  }
}

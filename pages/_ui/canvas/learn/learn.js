/** The Learn page's own part of the link: its notices, and asking for more work. */

import { html } from "../dom.js";
import { link } from "../link/link.js";
import { Notices } from "../notices.js";
import { statusLight } from "../status.js";

export class Learn {
  element = html(
    "div",
    { class: "learn" },
    statusLight("Open network saved"),
    new Notices().element,
  );

  /** @param {{working: boolean}} scene */
  update({ working }) {
    if (working && !link.pending.length) link.post({ kind: "Advance" });
  }
}

/** The Learn page's own part of the link: its notices and its sign of work. */

import { html } from "../dom.js";
import { Notices } from "../notices.js";
import { statusLight } from "../status.js";

export class Learn {
  element = html(
    "div",
    { class: "learn" },
    statusLight("Open network saved"),
    new Notices().element,
  );

  update() {}
}

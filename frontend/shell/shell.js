/** What every page shares: the link, the lesson and the projector. It outlives the pages. */

import { channel } from "../channel/channel.js";
import { place } from "../channel/place.js";
import { ActionTable } from "../widgets/actions.js";
import { html, isTyping, set } from "../widgets/dom.js";
import { save } from "../widgets/save.js";
import { showHandout } from "./handout.js";
import { LessonBar } from "./lesson-bar.js";
import { projector } from "./projector.js";
import { openAddress, showLink } from "./share.js";

const SLIDES = /** @type {const} */ (["probability", "approximate", "analyse"]);
const RECORDED = /** @type {const} */ (["editor", "step-through", "learn", ...SLIDES]);
const TOOL = { group: "tools", worded: true };

class Shell {
  #page = "";
  bar = new LessonBar(() => this.update());
  #table = new ActionTable([
    {
      ...TOOL,
      label: "Play lesson",
      icon: "school",
      visible: () => this.bar.page && !this.bar.isPlaying && place.lesson.count,
      run: () => this.play(this.bar.resumeAt),
    },
    {
      ...TOOL,
      label: "Record",
      tip: "Record a lesson, stop by stop",
      icon: "radio_button_checked",
      visible: () => this.bar.page,
      pressed: () => this.bar.recording,
      run: () => this.bar.record(!this.bar.recording),
    },
    { ...TOOL, label: "Copy link", icon: "link", run: () => channel.post({ kind: "MakeLink" }) },
    {
      ...TOOL,
      label: "Projector",
      tip: "Projector mode (Esc leaves it)",
      icon: "present_to_all",
      group: "projector",
      keys: ["Escape"],
      when: (event) => projector.on && !isTyping(event),
      pressed: () => projector.on,
      run: () => projector.toggle(),
    },
    // A remote control's "start the show" button sends F5, which would reload the page.
    { label: "Stay in projector mode", keys: ["F5"], when: () => projector.on },
    ...this.bar.moves,
  ]);
  #project = set(this.#table.buttons("projector")[0], { class: "project" });
  element = html(
    "div",
    { class: "shell" },
    html(
      "div",
      { class: "row tools", role: "toolbar", "aria-label": "Share and present" },
      ...this.#table.buttons("tools"),
      this.#project,
    ),
    this.bar.element,
  );

  constructor() {
    for (const source of [place, projector]) source.addEventListener("change", () => this.update());
    channel.addEventListener("delivery", (event) =>
      this.#deliver(/** @type {CustomEvent} */ (event).detail),
    );
    /** @param {KeyboardEvent} event */
    const keydown = (event) => this.element.querySelector("dialog") || this.#table.runKey(event);
    addEventListener("keydown", keydown, true);
    addEventListener("hashchange", openAddress);
    openAddress();
    this.update();
  }

  /** @param {string} view the page's main view */
  setPage(view) {
    // A slide's number means nothing on another page.
    const left = this.#page && this.#page !== view;
    if (left && SLIDES.some((page) => page === this.#page || page === view))
      place.moveTo("question");
    this.#page = view;
    this.bar.page = RECORDED.find((page) => page === view);
    this.update();
  }

  /** @param {number} at */
  play(at) {
    this.bar.record(false);
    channel.post({ kind: "ShowStop", at });
  }

  update() {
    this.element.classList.toggle("projected", projector.on);
    this.#table.refresh();
    if (projector.on) this.#project.blur(); // Space plays
    this.bar.show();
  }

  /** @param {Delivery} delivery */
  #deliver(delivery) {
    if (delivery.kind === "link")
      showLink(this.element, this.#page, delivery.data, this.bar.justRecorded);
    else if (delivery.kind === "paper") showHandout(this.element, delivery);
    else if (delivery.kind === "file") save(delivery.ending, delivery.text);
  }
}

export const shell = new Shell();

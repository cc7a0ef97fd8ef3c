/** What every page shares: the link, the lesson and the projector. It outlives the pages. */

import { channel } from "../channel/channel.js";
import { place } from "../channel/place.js";
import { GRID } from "../grid/data-editor.js";
import { around, button, html, isTyping, press, set } from "../widgets/dom.js";
import { save } from "../widgets/save.js";
import { LessonBar } from "./lesson-bar.js";
import { showPaper } from "./paper.js";
import { projector } from "./projector.js";
import { openAddress, showLink } from "./share.js";

const SLIDES = ["probability", "approximate", "analyse"];
const RECORDED = ["editor", "step-through", "learn", ...SLIDES];
/** @type {Record<string, number | undefined>} */
const CLICKER = { PageDown: 1, PageUp: -1 };
/** @type {Record<string, number | undefined>} Some clickers send these. */
const ARROWS = { ArrowRight: 1, ArrowDown: 1, ArrowLeft: -1, ArrowUp: -1 };

class Shell {
  #page = "";
  bar = new LessonBar(() => this.update());
  #play = button("Play lesson", "school", () => this.play(this.bar.resumeAt), { worded: true });
  #record = button("Record", "radio_button_checked", () => this.bar.record(!this.bar.recording), {
    worded: true,
  });
  #project = button("Projector", "present_to_all", () => projector.toggle(), { worded: true });
  element = html(
    "div",
    { class: "shell" },
    html(
      "div",
      { class: "row tools", role: "toolbar", "aria-label": "Share and present" },
      this.#play,
      set(this.#record, { title: "Record a lesson, stop by stop" }),
      button("Copy link", "link", () => channel.post({ kind: "MakeLink" }), { worded: true }),
      set(this.#project, { class: "project", title: "Projector mode (Esc leaves it)" }),
    ),
    this.bar.element,
  );

  constructor() {
    for (const source of [place, projector]) source.addEventListener("change", () => this.update());
    channel.addEventListener("delivery", (event) =>
      this.#hand(/** @type {CustomEvent} */ (event).detail),
    );
    addEventListener("keydown", (event) => this.#key(event), true);
    addEventListener("hashchange", openAddress);
    openAddress();
    this.update();
  }

  /** @param {string} view the page's main view */
  turnTo(view) {
    // A slide's number means nothing on another page.
    const left = this.#page && this.#page !== view;
    if (left && [this.#page, view].some((page) => SLIDES.includes(page))) place.moveTo("question");
    this.#page = view;
    this.bar.page = RECORDED.includes(view) ? view : "";
    this.update();
  }

  /** @param {number} at */
  play(at) {
    this.bar.record(false);
    channel.post({ kind: "ShowStop", at });
  }

  update() {
    const { page, isPlaying, recording } = this.bar;
    this.element.classList.toggle("projected", projector.on);
    this.#play.hidden = !page || isPlaying || !place.lesson.count;
    press(this.#record, recording).hidden = !page;
    press(this.#project, projector.on);
    if (projector.on) this.#project.blur(); // Space plays
    this.bar.show();
  }

  /** @param {Delivery} delivery */
  #hand(delivery) {
    if (delivery.kind === "link")
      showLink(this.element, this.#page, delivery.data, this.bar.justRecorded);
    else if (delivery.kind === "paper") showPaper(this.element, delivery);
    else if (delivery.kind === "file") save(delivery.ending, delivery.text);
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const { key, shiftKey, altKey, ctrlKey, metaKey } = event;
    if (altKey || ctrlKey || metaKey || this.element.querySelector("dialog")) return;
    if (projector.on && key === "F5") event.preventDefault(); // a clicker's "start the show"
    if (projector.on && key === "Escape" && !isTyping(event)) projector.toggle();
    const isFree = !isTyping(event) && !around(event, GRID);
    const by = CLICKER[key] ?? (projector.on && isFree ? ARROWS[key] : 0);
    if (!by || shiftKey || !this.bar.isPlaying) return;
    event.preventDefault();
    event.stopPropagation();
    this.bar.move(by);
  }
}

export const shell = new Shell();

/** The lessons view: the gallery, and the stops of the open document's own lesson. */

import { button, html, set } from "../dom.js";
import { Field } from "../fields.js";
import { hall } from "../hall/hall.js";
import { link } from "../link/link.js";
import { Notices } from "../notices.js";
import { statusLight } from "../status.js";
import { listenToUndo } from "../undo.js";
import { courseElements } from "./gallery.js";

/** @type {(name: string, label: string, lines: number, event: LinkEvent) => Field} */
const field = (name, label, lines, event) =>
  new Field({ name, label, lines, text: "", hint: label, bare: true }, event);

export class Lessons {
  #gallery = html("section", { class: "gallery", "aria-label": "Gallery" });
  #heading = html("h2", { class: "words" });
  #title = field("title", "The lesson's title", 1, { kind: "DescribeLesson" });
  #summary = field("summary", "What it teaches", 1, { kind: "DescribeLesson" });
  /** @type {Field[]} */
  #captions = [];
  #stops = html("ol", { class: "fields" });
  #help = html(
    "p",
    { class: "note" },
    "It has no stops yet. Record sets a caption to whatever a page shows: the " +
      "findings, the question and the step. The lesson is saved, downloaded and linked " +
      "with the network.",
  );
  #play = button("Play lesson", "play_arrow", () => hall.play(0), { worded: true });
  #undo = button("Undo", "undo", () => link.post({ kind: "Undo" }), { keys: "Ctrl+Z" });
  element = html(
    "div",
    { class: "frame lessons" },
    this.#gallery,
    html(
      "section",
      { class: "own", "aria-label": "This network's lesson" },
      this.#heading,
      html("div", { class: "fields" }, this.#title.element, this.#summary.element),
      this.#help,
      this.#stops,
      html(
        "footer",
        { class: "row" },
        set(button("Record", "radio_button_checked", record, { worded: true }), {
          class: "outlined",
        }),
        this.#play,
        this.#undo,
        statusLight(),
      ),
    ),
    new Notices().element,
  );

  constructor() {
    listenToUndo(this.element);
  }

  /** @param {LessonsScene} scene */
  update({ courses, network, title, summary, stops, canUndo }) {
    if (!this.#gallery.firstChild) this.#gallery.append(...courses.flatMap(courseElements));
    this.#heading.textContent = `The lesson on ${network}`;
    this.#help.hidden = stops.length > 0;
    this.#play.disabled = !stops.length;
    this.#undo.disabled = !canUndo;
    if (link.pending.length) return;
    if (stops.length !== this.#captions.length) this.#list(stops.length);
    this.#title.show(title);
    this.#summary.show(summary);
    for (const [at, { caption }] of stops.entries()) this.#captions[at].show(caption);
  }

  /** @param {number} count */
  #list(count) {
    this.#captions = Array.from({ length: count }, (_, at) =>
      field("caption", `Caption of stop ${at + 1}`, 2, { kind: "CaptionStop", at }),
    );
    const rows = this.#captions.map(({ element }, at) => {
      /** @type {(way: string, symbol: string, to: number) => HTMLElement} */
      const move = (way, symbol, to) =>
        set(
          button(`Move stop ${at + 1} ${way}`, symbol, () =>
            link.post({ kind: "MoveStop", at, to }),
          ),
          { disabled: to < 0 || to >= count },
        );
      return html(
        "li",
        { class: "row" },
        html("strong", {}, String(at + 1)),
        element,
        html(
          "div",
          { class: "moves" },
          move("up", "arrow_upward", at - 1),
          button(`Show stop ${at + 1}`, "visibility", () => hall.play(at)),
          move("down", "arrow_downward", at + 1),
          button(`Remove stop ${at + 1}`, "delete", () => link.post({ kind: "RemoveStop", at })),
        ),
      );
    });
    this.#stops.replaceChildren(...rows);
  }
}

function record() {
  hall.bar.record(true);
  link.post({ kind: "TurnTo", page: "step-through" });
}

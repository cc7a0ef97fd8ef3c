/** The text boxes on the canvas. */

import { DIRECTIONS } from "../graph/camera.js";
import { follow } from "../graph/drag.js";
import { askForText } from "../widgets/dialog.js";
import { html, svg } from "../widgets/dom.js";
import { NUDGE } from "./commands.js";

const WIDTH = 240;

export class TextBoxes {
  element = svg("g");
  /** @type {NetworkDrawing["texts"] | undefined} */
  #shown;
  #isNew = false;

  /** @param {import("./editor.js").Editor} editor */
  constructor(editor) {
    this.editor = editor;
    editor.state.addEventListener("draw", () => this.#draw());
  }

  /** @returns {Box[]} */
  get boxes() {
    return (this.#shown ?? []).map(({ position: [x, y] }, at) => {
      const { offsetWidth: width, offsetHeight: height } = /** @type {HTMLElement} */ (
        this.element.children[at].firstChild
      );
      return { position: [x + width / 2, y + height / 2], size: [width, height] };
    });
  }

  /** @param {number | null} at the box to change, or null for a new one */
  write(at) {
    const { state, camera, commands, element } = this.editor;
    const [x, y] = state.freePlace(camera.centre, [WIDTH, 60]);
    /** @type {Point | undefined} */
    const position = at === null ? [x - WIDTH / 2, y - 30] : undefined;
    const text = at === null ? "" : state.drawing.texts[at].text;
    if (at === null) this.#isNew = true;
    const asked = {
      label: "Text box",
      words: "A box with no text is removed.",
      text,
      submit: "Done",
      lines: 5,
    };
    askForText(element, asked, (typed) =>
      commands.edit({ kind: "WriteText", at, was: text, text: typed, position }),
    );
  }

  #draw() {
    const { texts } = this.editor.state.drawing;
    if (texts === this.#shown) return;
    this.#shown = texts;
    const focused = [...this.element.children].findIndex((each) => each.matches(":focus-within"));
    const boxes = texts.map((each, at) => this.#box(each, at));
    this.element.replaceChildren(...boxes);
    boxes[focused]?.querySelector("div")?.focus();
    if (this.#isNew && !this.editor.camera.shows(this.boxes)) this.editor.commands.fit();
    this.#isNew = false;
  }

  /**
   * @param {NetworkDrawing["texts"][number]} box
   * @param {number} at
   */
  #box({ text, position: [x, y] }, at) {
    const { camera, commands } = this.editor;
    /** @param {{text?: string, position?: Point}} change */
    const edit = (change) => commands.edit({ kind: "WriteText", at, was: text, ...change });
    /** @param {Point} to */
    const place = (to) => edit({ position: [Math.round(to[0]), Math.round(to[1])] });
    /** @param {PointerEvent} press */
    const pointerdown = (press) => {
      press.stopPropagation();
      const [fromX, fromY] = camera.pointOf(press);
      /** @type {(event: PointerEvent) => Point} */
      const to = (event) => [
        x + camera.pointOf(event)[0] - fromX,
        y + camera.pointOf(event)[1] - fromY,
      ];
      follow(press, {
        move: (event) => frame.setAttribute("transform", `translate(${to(event)})`),
        drop: (event) => place(to(event)),
      });
    };
    /** @param {KeyboardEvent} event */
    const keydown = (event) => {
      const way = DIRECTIONS[event.key];
      if (way) place([x + NUDGE * way[0], y + NUDGE * way[1]]);
      else if (event.key === "Enter") this.write(at);
      else if (event.key === "Delete" || event.key === "Backspace") edit({ text: "" });
      else return;
      event.preventDefault();
      event.stopPropagation();
    };
    /** @param {Event} event */
    const dblclick = (event) => {
      event.stopPropagation();
      this.write(at);
    };
    const note = html(
      "div",
      {
        role: "button",
        tabindex: 0,
        title: "Double-click to edit",
        pointerdown,
        dblclick,
        keydown,
      },
      text,
    );
    const frame = svg(
      "foreignObject",
      { class: "text-box", width: WIDTH, height: 1, transform: `translate(${x} ${y})` },
      note,
    );
    return frame;
  }
}

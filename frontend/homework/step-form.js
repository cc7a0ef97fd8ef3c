/** One step of a student's answer: the factors used, the new factor's variables and its numbers. */

import { nameElement, symbolElement } from "../player/notation.js";
import { html, icon, press, set } from "../widgets/dom.js";

const MOST_NUMBERS = 64;

export class StepForm {
  #mark = html("p", { class: "verdict", hidden: true });
  /** @type {HTMLInputElement[]} */
  #inputs = [];

  /**
   * @param {Attempt[]} attempts
   * @param {number} at
   * @param {Exercise} exercise
   * @param {(changes: Partial<Attempt>, typed?: boolean) => void} change
   */
  constructor(attempts, at, exercise, change) {
    const attempt = attempts[at];
    const nodes = new Map(exercise.nodes.map((node) => [node.name, node]));
    const written = (/** @type {string} */ name) => nodes.get(name)?.written ?? ["", ""];
    /** @type {(made: Attempt) => FactorSymbol} */
    const symbolOf = ({ node, variables }) =>
      node === null
        ? exercise.symbols[exercise.answer]
        : {
            kind: "message",
            symbol: "m",
            index: written(node),
            of: variables.map(written),
            given: [],
          };
    /** @type {(field: "tables" | "messages" | "variables", name: string, label: string, content: Element) => HTMLElement} */
    const toggle = (field, name, label, content) => {
      const on = attempt[field].includes(name);
      const click = () =>
        change({
          [field]: [...nodes.keys()].filter((each) =>
            each === name ? !on : attempt[field].includes(each),
          ),
        });
      const attributes = {
        type: "button",
        class: "outlined",
        title: label,
        "data-key": `${attempt.node} ${label}`,
        click,
      };
      return press(html("button", attributes, content), on);
    };
    const earlier = attempts
      .slice(0, at)
      .flatMap((made) => (made.node === null ? [] : { made, node: made.node }));
    const factors = [
      ...exercise.nodes.map(({ name, table }) =>
        toggle(
          "tables",
          name,
          `The table of ${name}`,
          symbolElement(exercise.symbols[table], table),
        ),
      ),
      ...earlier.map(({ made, node }) =>
        toggle("messages", node, `The message from ${node}`, symbolElement(symbolOf(made))),
      ),
    ];
    const variables = exercise.nodes.map(({ name }) =>
      toggle("variables", name, `Keep ${name}`, nameElement(written(name))),
    );
    /** @type {(label: string, ...content: (HTMLElement | string)[]) => HTMLElement[]} */
    const line = (label, ...content) => [
      html("span", { class: "note" }, label),
      html("div", { class: "row choices" }, ...content),
    ];
    const title =
      attempt.node === null ? "Last step. Normalise" : `Step ${at + 1}. Eliminate ${attempt.node}`;
    this.element = html(
      "li",
      { class: "attempt", "aria-label": title },
      html("h3", {}, title),
      ...line("Factors used", ...factors),
      ...(attempt.node === null ? [] : line("New factor's variables", ...variables)),
      ...line(
        "Numbers (optional)",
        symbolElement(symbolOf(attempt)),
        this.#numbers(attempt, nodes, change),
      ),
      this.#mark,
    );
  }

  /** @param {Mark | undefined} mark */
  show(mark) {
    const kind = mark?.mistake ? "wrong" : mark?.done && !mark.unchecked ? "right" : "open";
    const symbol = { wrong: "cancel", right: "check_circle", open: "radio_button_unchecked" }[kind];
    set(this.#mark, { class: `verdict row ${kind}`, hidden: !mark }).replaceChildren(
      icon(symbol),
      mark?.words ?? "",
    );
    for (const [at, input] of this.#inputs.entries())
      set(input, { "aria-invalid": mark?.cells.includes(at) });
  }

  /**
   * The last variable runs across, and the others down.
   * @param {Attempt} attempt
   * @param {Map<string, ExerciseNode>} nodes
   * @param {(changes: Partial<Attempt>, typed?: boolean) => void} change
   */
  #numbers({ node, variables, numbers }, nodes, change) {
    const sides = variables.map((name) =>
      (nodes.get(name)?.states ?? []).map((state) => `${name}=${state}`),
    );
    if (sides.reduce((size, side) => size * side.length, 1) > MOST_NUMBERS) {
      return html(
        "span",
        { class: "note" },
        `You can enter numbers only for tables of up to ${MOST_NUMBERS} cells.`,
      );
    }
    const across = sides.pop() ?? [""];
    const down = sides.reduce(
      (rows, side) => rows.flatMap((row) => side.map((each) => (row ? `${row}, ${each}` : each))),
      [""],
    );
    const input = () => change({ numbers: this.#inputs.map(({ value }) => value) }, true);
    /** @type {(row: string, column: string) => HTMLElement} */
    const cell = (row, column) => {
      const label = [row, column].filter(Boolean).join(", ") || "The number";
      const value = numbers[this.#inputs.length] ?? "";
      const box = html("input", {
        "aria-label": label,
        "data-key": `${node} ${label}`,
        value,
        input,
        autocomplete: "off",
      });
      this.#inputs.push(box);
      return html("td", {}, box);
    };
    return html(
      "table",
      {},
      html("tr", {}, html("td"), ...across.map((text) => html("th", { scope: "col" }, text))),
      ...down.map((row) =>
        html(
          "tr",
          {},
          html("th", { scope: "row" }, row),
          ...across.map((column) => cell(row, column)),
        ),
      ),
    );
  }
}

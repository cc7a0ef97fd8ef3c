/** The tables view: a step's inputs, product and result, with the arithmetic of one result. */

import { button, html } from "../widgets/dom.js";
import { calculationElements } from "./calculation.js";
import { nodeTables } from "./factor-table.js";
import { lineElement, reachable } from "./notation.js";
import { fitFont, LARGE, Pane, SMALLEST, scroller } from "./pane.js";
import { pagesOf } from "./table-pages.js";

export class TablesPane {
  #box = scroller("tables", () => this.#fit());
  pane = new Pane("Tables", "3", this.#box);
  /** @type {FrameState | undefined} */
  #state;
  /** @type {FactorSymbol[]} */
  #symbols = [];
  /** @type {TablePage | null} the page that the reader has turned to */
  #turned = null;
  /** @type {unknown[]} */
  #shown = [];

  /**
   * @param {import("./table-pages.js").TablePages} pages
   * @param {() => void} onTurn
   */
  constructor(pages, onTurn) {
    this.pages = pages;
    this.onTurn = onTurn;
  }

  /** @returns {TablePage[]} */
  get needed() {
    if (this.#turned) return [this.#turned];
    return this.#state && !this.#state.aside ? pagesOf(this.#state.frame) : [];
  }

  /**
   * @param {FrameState} state
   * @param {FrameSequence} sequence
   */
  show(state, { symbols }) {
    [this.#state, this.#symbols, this.#turned] = [state, symbols, null];
    this.refresh();
  }

  /** @param {TablePage | null} page */
  turnTo(page) {
    this.#turned = page;
    this.refresh();
    this.onTurn();
  }

  refresh() {
    if (!this.#state) return;
    const { frame, aside } = this.#state;
    const held = this.needed.flatMap((page) => this.pages.get(page) ?? []);
    this.#box.ariaBusy = String(held.length < this.needed.length);
    const showing = [this.#state, this.#turned, ...held];
    const same =
      showing.length === this.#shown.length &&
      showing.every((each, at) => each === this.#shown[at]);
    if (same || held.length < this.needed.length) return;
    this.#shown = showing;
    const focused = this.#box.querySelector(".paging :focus")?.ariaLabel;
    const term = this.#turned?.[0] ?? (aside ? null : frame.term);
    this.pane.tools.replaceChildren();
    this.pane.title.textContent = held.length ? "Tables" : "Details";
    if (term !== null) this.#showCalculation(held[0], term, this.#state);
    else if (aside) this.#box.replaceChildren(aside);
    else if (held.length) this.#showMany(held);
    else {
      const facts = frame.facts.map((fact) => lineElement(fact, this.#symbols));
      this.#box.replaceChildren(reachable(html("div", { class: "facts" }, ...facts)));
    }
    this.#fit();
    for (const each of this.#box.querySelectorAll("button")) {
      if (focused && each.ariaLabel === focused) each.focus();
    }
  }

  /** @param {CalculationPage[]} held */
  #showMany(held) {
    const tables = nodeTables(held, this.#symbols, "click for the rest");
    this.#box.replaceChildren(reachable(html("div", { class: "inputs" }, ...tables)));
    const all = this.#symbols.filter(({ kind }) => kind === "table").length;
    if (all > held.length) {
      const words = `${held.length} of ${all.toLocaleString("en")} tables. Click a factor or a node for its table.`;
      this.pane.tools.append(html("span", { class: "note" }, words));
    }
  }

  /**
   * @param {CalculationPage} calculation
   * @param {number} term
   * @param {FrameState} state
   */
  #showCalculation(calculation, term, { frame, lines }) {
    const { tools } = this.pane;
    if ("product" in calculation)
      tools.append(html("span", { class: "note" }, "Click a result for its arithmetic."));
    if (term !== frame.term) {
      tools.append(button("Back to the step", "undo", () => this.turnTo(null), { worded: true }));
    }
    const inFormula = (frame.extra ?? lines.at(-1))?.[0] === term;
    const equation =
      inFormula || !calculation.line[1] ? [] : [lineElement(calculation.line, this.#symbols)];
    const elements = calculationElements(calculation, this.#symbols, (...page) =>
      this.turnTo([term, ...page]),
    );
    this.#box.replaceChildren(...equation.map((line) => reachable(line)), ...elements);
  }

  /** The product goes beside its inputs or under them, whichever allows the larger font. */
  #fit() {
    const [box, calculation] = [this.#box, this.#box.querySelector(".calculation")];
    calculation?.classList.remove("stacked");
    const beside = fitFont(box);
    if (!calculation || beside >= LARGE) return;
    calculation.classList.add("stacked");
    if (fitFont(box) > beside) return;
    calculation.classList.remove("stacked");
    box.style.fontSize = `${beside || SMALLEST}px`;
  }
}

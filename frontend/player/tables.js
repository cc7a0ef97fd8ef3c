/** The tables view: a step's inputs, product and result, with the arithmetic of one result. */

import { button, html } from "../widgets/dom.js";
import { pagesOf } from "./pages.js";
import { fitType, LARGE, Pane, SMALLEST, scroller } from "./pane.js";
import { factorTable } from "./table.js";
import { lineElement, reachable } from "./terms.js";
import { workingElements } from "./working.js";

export class Tables {
  #box = scroller("tables", () => this.#fit());
  pane = new Pane("Tables", "3", this.#box);
  /** @type {Frame | undefined} */
  #frame;
  /** @type {Glyph[]} */
  #symbols = [];
  /** @type {TablePage | null} the page that the reader has turned to */
  #turned = null;
  /** @type {unknown[]} */
  #shown = [];

  /**
   * @param {import("./pages.js").Pages} pages
   * @param {() => void} onTurn
   */
  constructor(pages, onTurn) {
    this.pages = pages;
    this.onTurn = onTurn;
  }

  /** @returns {TablePage[]} */
  get needed() {
    if (this.#turned) return [this.#turned];
    return this.#frame && !this.#frame.aside ? pagesOf(this.#frame.cue) : [];
  }

  /**
   * @param {Frame} frame
   * @param {Script} script
   */
  show(frame, { symbols }) {
    [this.#frame, this.#symbols, this.#turned] = [frame, symbols, null];
    this.refresh();
  }

  /** @param {TablePage | null} page */
  turnTo(page) {
    this.#turned = page;
    this.refresh();
    this.onTurn();
  }

  refresh() {
    if (!this.#frame) return;
    const { cue, aside } = this.#frame;
    const held = this.needed.flatMap((page) => this.pages.get(page) ?? []);
    this.#box.ariaBusy = String(held.length < this.needed.length);
    const showing = [this.#frame, this.#turned, ...held];
    const same =
      showing.length === this.#shown.length &&
      showing.every((each, at) => each === this.#shown[at]);
    if (same || held.length < this.needed.length) return;
    this.#shown = showing;
    const focused = this.#box.querySelector(".paging :focus")?.ariaLabel;
    const term = this.#turned?.[0] ?? (aside ? null : cue.term);
    this.pane.tools.replaceChildren();
    this.pane.title.textContent = held.length ? "Tables" : "Details";
    if (term !== null) this.#showWorking(held[0], term, this.#frame);
    else if (aside) this.#box.replaceChildren(aside);
    else if (held.length) this.#showMany(held);
    else {
      const facts = cue.facts.map((fact) => lineElement(fact, this.#symbols));
      this.#box.replaceChildren(reachable(html("div", { class: "facts" }, ...facts)));
    }
    this.#fit();
    for (const each of this.#box.querySelectorAll("button")) {
      if (focused && each.ariaLabel === focused) each.focus();
    }
  }

  /** @param {Working[]} held */
  #showMany(held) {
    const tables = held.map(({ inputs, paging }) => {
      const table = factorTable(inputs[0], this.#symbols);
      if (paging.some(({ pages }) => pages > 1)) table.caption?.append(" (click for the rest)");
      return table;
    });
    this.#box.replaceChildren(reachable(html("div", { class: "inputs" }, ...tables)));
    const all = this.#symbols.filter(({ kind }) => kind === "table").length;
    if (all > held.length) {
      const words = `${held.length} of ${all.toLocaleString("en")}. Click a factor or a node for its table.`;
      this.pane.tools.append(html("span", { class: "note" }, words));
    }
  }

  /**
   * @param {Working} working
   * @param {number} term
   * @param {Frame} frame
   */
  #showWorking(working, term, { cue, lines }) {
    const { tools } = this.pane;
    if (working.product)
      tools.append(html("span", { class: "note" }, "Click a result for its arithmetic."));
    if (term !== cue.term) {
      tools.append(button("Back to the step", "undo", () => this.turnTo(null), { worded: true }));
    }
    const inFormula = (cue.extra ?? lines.at(-1))?.[0] === term;
    const equation =
      inFormula || !working.line[1] ? [] : [lineElement(working.line, this.#symbols)];
    const elements = workingElements(working, this.#symbols, (...page) =>
      this.turnTo([term, ...page]),
    );
    this.#box.replaceChildren(...equation.map((line) => reachable(line)), ...elements);
  }

  /** The product goes beside its inputs or under them, whichever lets the type be larger. */
  #fit() {
    const [box, working] = [this.#box, this.#box.querySelector(".working")];
    working?.classList.remove("stacked");
    const beside = fitType(box);
    if (!working || beside >= LARGE) return;
    working.classList.add("stacked");
    if (fitType(box) > beside) return;
    working.classList.remove("stacked");
    box.style.fontSize = `${beside || SMALLEST}px`;
  }
}

/**
 * The line under the table, and the spreadsheet habits that Streamlit's grid lacks: arrow keys
 * finish a number, a block can be pasted into an open cell, and a paste that is cut says so.
 */

import { html } from "./dom.js";
import { listen } from "./listen.js";

const GRID = '[data-testid="stDataFrame"]';
const OPEN_CELL = ".gdg-input";
// The grid tells assistive technology of its cursor only after a pause of 200 ms.
const CURSOR_MS = 450;

export class GridNotes {
  #status = html("p");
  #more = html("p");
  #warning = html("p", { class: "warning", role: "alert" });
  #shape = { parents: 0, states: 0, rows: 0 };
  #table = "";
  element = html("div", { class: "grid-notes" }, this.#warning, this.#status, this.#more);

  constructor() {
    new ResizeObserver(() => this.#hintAtMore()).observe(this.element);
    listen(this.element, document, "keydown", finishWithArrow, true);
    listen(this.element, document, "paste", (event) => this.#paste(event), true);
  }

  /** @param {{table: string, status: string, parents: number, states: number, rows: number}} scene */
  update({ table, status, ...shape }) {
    if (table !== this.#table) this.#warning.textContent = "";
    [this.#table, this.#shape] = [table, shape];
    this.#status.textContent = status;
    this.#hintAtMore();
  }

  /** The grid is drawn a moment later, and hides its scroll bar until it is pointed at. */
  #hintAtMore() {
    setTimeout(() => {
      const scroller = document.querySelector(`${GRID} .dvn-scroller`);
      const overflows = scroller && scroller.scrollWidth > scroller.clientWidth + 20;
      this.#more.textContent = overflows ? "More columns: scroll the table sideways." : "";
    }, CURSOR_MS);
  }

  /** @param {ClipboardEvent} event */
  #paste(event) {
    const text = event.clipboardData?.getData("text/plain") ?? "";
    const block = text
      .trimEnd()
      .split(/\r\n?|\n/)
      .map((line) => line.split("\t"));
    const cell = openCell(event);
    if (cell && (block.length > 1 || block[0].length > 1)) {
      event.preventDefault();
      press(cell, "Escape");
      const clipboardData = new DataTransfer();
      clipboardData.setData("text/plain", text);
      const again = new ClipboardEvent("paste", { clipboardData, bubbles: true });
      setTimeout(() => document.activeElement?.dispatchEvent(again), 100);
    } else if (document.activeElement?.closest(GRID)) {
      this.#warning.textContent = "";
      const width = block.reduce((widest, cells) => Math.max(widest, cells.length), 0);
      setTimeout(() => this.#checkFit(block.length, width), CURSOR_MS);
    }
  }

  /**
   * @param {number} height
   * @param {number} width
   */
  #checkFit(height, width) {
    const cursor = document.querySelector(`${GRID} td[aria-selected="true"]`);
    const [column, row] = (cursor?.getAttribute("data-testid")?.match(/\d+/g) ?? []).map(Number);
    if (row === undefined) return;
    const { parents, states, rows } = this.#shape;
    // Whole rows copied with their labels, and perhaps their sums, fit too.
    const beyond = column + width - (parents + states);
    const fitsAcross = column >= parents ? beyond <= 0 : beyond === 0 || beyond === 1;
    if (fitsAcross && row + height <= rows) return;
    const room = `${rows - row} × ${Math.min(parents + states - column, states)}`;
    const cause =
      column < parents
        ? "it began on a parent's column"
        : `it has ${height} × ${width} cells, and there is room for ${room} (rows × columns)`;
    this.#warning.textContent = `Not all of the block was pasted: ${cause}. Undo takes back what was.`;
  }
}

/** @param {KeyboardEvent} event */
function finishWithArrow(event) {
  const cell = openCell(event);
  if (!cell || event.shiftKey || event.ctrlKey || event.metaKey) return;
  const right = event.key === "ArrowRight" && cell.selectionStart === cell.value.length;
  if (!right && event.key !== "ArrowDown") return;
  event.preventDefault();
  event.stopPropagation();
  press(cell, right ? "Tab" : "Enter");
}

/** @param {Event} event */
const openCell = ({ target }) =>
  target instanceof HTMLTextAreaElement && target.matches(OPEN_CELL) ? target : undefined;

/**
 * @param {Element} element
 * @param {string} key
 */
const press = (element, key) =>
  element.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true, cancelable: true }));

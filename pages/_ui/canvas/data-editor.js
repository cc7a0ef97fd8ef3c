/**
 * Streamlit's grid as it stands at this instant: its cursor, its texts and their places.
 *
 * The grid is painted on a canvas, and its table for assistive technology follows 200 ms behind,
 * which is too late for a typist. So this reads the properties that React has given to it.
 */

export const GRID = '[data-testid="stDataFrame"]';

/** @typedef {[column: number, row: number]} Spot as shown, which sorting and dragging change */
/** @typedef {{x: number, y: number, width: number, height: number}} Rectangle */

export class DataEditor {
  #props;
  #handle;

  /** The grid on the page, unless there is none or it is built in some other way. */
  static find() {
    const canvas = document.querySelector(`${GRID} canvas[data-testid]`);
    const isEditor = (/** @type {any} */ { memoizedProps, ref }) =>
      memoizedProps?.gridSelection && ref?.current?.getBounds;
    const fiber = canvas && fibersDownTo(canvas).find(isEditor);
    return fiber ? new DataEditor(canvas, fiber) : undefined;
  }

  /**
   * @param {Element} canvas
   * @param {any} fiber
   */
  constructor(canvas, fiber) {
    this.canvas = canvas;
    this.#props = fiber.memoizedProps;
    this.#handle = fiber.ref.current;
  }

  /** @returns {Spot | undefined} */
  get cursor() {
    return this.#props.gridSelection.current?.cell;
  }

  /** @returns {Spot[]} the selected cells */
  get selection() {
    const { x = 0, y = 0, width = 0, height = 0 } = this.#props.gridSelection.current?.range ?? {};
    return Array.from({ length: width * height }, (_, at) => [
      x + (at % width),
      y + Math.floor(at / width),
    ]);
  }

  /** @returns {string[]} the ids that pages/_ui/grid_columns.py gave to the columns on show */
  get columns() {
    return this.#props.columns.map((/** @type {{name: string}} */ { name }) => name);
  }

  get isSorted() {
    return this.#props.columns.some((/** @type {{title: string}} */ { title }) =>
      /^[↑↓] /.test(title),
    );
  }

  /**
   * @param {Spot} spot
   * @returns {string}
   */
  text(spot) {
    return this.#props.getCellContent(spot).data ?? "";
  }

  /**
   * @param {Spot} spot
   * @returns {Rectangle | undefined} in the window
   */
  bounds(spot) {
    return this.#handle.getBounds(...spot);
  }

  /** @param {string} key */
  press(key) {
    this.canvas.dispatchEvent(
      new KeyboardEvent("keydown", { key, bubbles: true, cancelable: true }),
    );
  }

  focus() {
    this.#handle.focus();
  }
}

/**
 * React's records of the components around an element, outermost first. It has two of each and
 * uses them in turn, and only a walk down from the root finds the ones in use.
 * @param {any} element
 */
function fibersDownTo(element) {
  const key = Object.keys(element).find((name) => name.startsWith("__reactFiber$")) ?? "";
  const path = [];
  for (let fiber = element[key]; fiber; fiber = fiber.return) path.unshift(fiber);
  const current = [path.shift()?.stateNode?.current];
  for (const wanted of path) {
    let child = current.at(-1)?.child;
    while (child && child !== wanted && child !== wanted.alternate) child = child.sibling;
    current.push(child);
  }
  return current.filter(Boolean);
}

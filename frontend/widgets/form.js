/** Spreadsheet keys and pasting, for a grid of input boxes. */

/**
 * @param {HTMLElement} root
 * @param {(block: {text: string, row: number, column: number}) => void} paste for several cells
 */
export function listenAsForm(root, paste) {
  /** @param {Event} event */
  const place = ({ target }) => {
    if (!root.matches(".form") || !(target instanceof HTMLInputElement)) return undefined;
    const boxes = [...root.children].map((row) => [...row.querySelectorAll("input")]);
    const row = boxes.findIndex((each) => each.includes(target));
    return { boxes, row, column: boxes[row].indexOf(target) };
  };
  root.addEventListener("focusin", ({ target }) => {
    if (root.matches(".form") && target instanceof HTMLInputElement) target.select();
  });
  root.addEventListener("keydown", (event) => {
    const [at, by] = [place(event), { Enter: 1, ArrowDown: 1, ArrowUp: -1 }[event.key]];
    if (!at || !by) return;
    const { boxes, row, column } = at;
    const onward = event.key === "Enter" && boxes.find((each) => each[column + 1])?.[column + 1];
    const next = boxes[row + by]?.[column] || onward;
    if (!next) return boxes[row][column].select();
    event.preventDefault();
    next.focus();
  });
  root.addEventListener("paste", (event) => {
    const at = place(event);
    const text = event.clipboardData?.getData("text/plain") ?? "";
    if (!at || !/[\t\n]/.test(text.trimEnd())) return;
    event.preventDefault();
    // The first row holds the headings.
    paste({ text, row: at.row - 1, column: at.column });
  });
}

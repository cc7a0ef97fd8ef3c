/** The habits of a spreadsheet, for boxes that stand in columns. */

/**
 * @param {HTMLElement} root
 * @param {(changes: () => void) => void} together makes one edit of several boxes' changes
 */
export function listenAsForm(root, together) {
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
    const text = event.clipboardData?.getData("text/plain").trimEnd() ?? "";
    if (!at || !/[\t\n]/.test(text)) return;
    event.preventDefault();
    const block = text.split(/\r\n?|\n/).map((line) => line.split("\t"));
    const cells = block.flatMap((line, down) =>
      line.map((value, across) => ({ value, box: at.boxes[at.row + down]?.[at.column + across] })),
    );
    const start = at.boxes[at.row][at.column];
    if (cells.some(({ box }) => !box)) {
      start.setCustomValidity(
        `A block of ${block.length} × ${block[0].length} does not fit from here on, so nothing was pasted.`,
      );
      start.reportValidity();
      setTimeout(() => start.setCustomValidity(""), 5000);
      return;
    }
    together(() => {
      for (const { value, box } of cells)
        Object.assign(box, { value }).dispatchEvent(new Event("change"));
    });
  });
}

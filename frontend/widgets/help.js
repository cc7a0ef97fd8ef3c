/** The help: what the mouse and the keys do, from a table of actions. */

import { keysInWords } from "./actions.js";
import { html, icon } from "./dom.js";

export class Help {
  element = html("div", {
    class: "shortcuts",
    popover: "auto",
    role: "dialog",
    "aria-label": "Mouse and keys",
  });
  /** @type {import("./actions.js").UiAction} */
  action = {
    label: "Help",
    keys: ["?"],
    icon: "help",
    group: "help",
    // A click opens it as a popover's own button does, so that a second click closes it.
    run: (event) => event && this.element.togglePopover(),
  };

  /**
   * Fill in the help, and return the button that opens it.
   * @param {import("./actions.js").ActionTable} table one that includes `action`
   * @param {string} note
   * @param {import("./actions.js").UiAction[]} others actions that another table runs
   */
  describe(table, note, others = []) {
    /** @type {(tag: "th" | "td", ...cells: import("./dom.js").Child[]) => HTMLElement} */
    const row = (tag, ...cells) => html("tr", {}, ...cells.map((cell) => html(tag, {}, cell)));
    /** @param {import("./actions.js").UiAction} action */
    const byMouse = ({ mouse, icon: symbol }) =>
      mouse ?? (symbol && html("span", { class: "row" }, "Button", icon(symbol)));
    const rows = [...table.actions, ...others].map((action) =>
      row("td", action.label, byMouse(action), keysInWords(action)),
    );
    this.element.append(
      html("table", {}, row("th", "Action", "Mouse", "Keys"), ...rows),
      html("p", {}, note),
    );
    const [opener] = table.buttons("help");
    opener.popoverTargetElement = this.element;
    return opener;
  }
}

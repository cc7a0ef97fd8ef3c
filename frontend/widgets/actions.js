/** A table of the things that a user can do in a view. Its buttons, keys and help come from it. */

import { button, isTyping, press, set } from "./dom.js";
import { listen } from "./listen.js";

/**
 * @typedef {object} UiAction
 * @property {string} label
 * @property {(event?: KeyboardEvent) => unknown} [run] left out if only the mouse can do it
 * @property {string[]} [keys] such as "N", "Ctrl+Z" or "Alt+ArrowLeft"
 * @property {(event: KeyboardEvent) => unknown} [when] whether such a key means this action now
 * @property {string} [keyHelp] the keys in words, where their list would not explain them
 * @property {string} [mouse] how the mouse does it, other than by the button
 * @property {string} [icon] the symbol on its button
 * @property {string} [group] the group of buttons that it belongs to
 * @property {boolean} [worded] whether the button shows the label too
 * @property {string} [tip] the button's tooltip, in place of the label and the first key
 * @property {() => unknown} [enabled] Keys ignore it: they may be ahead of the server's answer.
 * @property {() => unknown} [visible]
 * @property {() => boolean} [pressed]
 */

/** @type {Record<string, string | undefined>} */
const SYMBOLS = { ArrowLeft: "←", ArrowRight: "→", ArrowUp: "↑", ArrowDown: "↓", "-": "−" };

/**
 * An action's keys as its tooltip and the help show them.
 * @param {UiAction} action
 */
export const keysInWords = ({ keys = [], keyHelp }) =>
  keyHelp ?? keys.map((key) => SYMBOLS[key] ?? key.replace("Page", "Page ")).join(", ");

export class ActionTable {
  /** @type {[UiAction, HTMLButtonElement][]} */
  #buttons = [];

  /** @param {UiAction[]} actions where two have the same key, the first that applies takes it */
  constructor(actions) {
    this.actions = actions;
  }

  /**
   * The action for a key press. Shift counts only where an action names it, because a keyboard
   * may need it to type "?" or "+". The Command key counts as Ctrl.
   * @param {KeyboardEvent} event
   */
  find(event) {
    // A browser that fills in a form sends a "keydown" with no key.
    const { key = "", ctrlKey, metaKey, altKey, shiftKey } = event;
    const name = key === " " ? "Space" : key.length === 1 ? key.toUpperCase() : key;
    const held = `${ctrlKey || metaKey ? "Ctrl+" : ""}${altKey ? "Alt+" : ""}`;
    /** @param {string} chord */
    const withChord = (chord) =>
      this.actions.find(({ keys, when }) => keys?.includes(chord) && (!when || when(event)));
    return (shiftKey && withChord(`${held}Shift+${name}`)) || withChord(held + name);
  }

  /** @param {KeyboardEvent} event */
  runKey(event) {
    const action = this.find(event);
    if (action) event.preventDefault();
    action?.run?.(event);
  }

  /**
   * Take keys wherever the focus is, for as long as `owner` is on the page.
   * @param {Element} owner
   * @param {(event: KeyboardEvent) => unknown} accepts
   */
  listenOnPage(owner, accepts = (event) => !isTyping(event)) {
    listen(owner, document, "keydown", (event) => accepts(event) && this.runKey(event), true);
  }

  /**
   * Make the buttons of a group.
   * @param {string} group
   * @param {() => void} [beforeRun]
   */
  buttons(group, beforeRun) {
    const actions = this.actions.filter((action) => action.group === group);
    return actions.map((action) => {
      const { label, icon = "", worded, tip } = action;
      const click = () => {
        if (element.ariaDisabled === "true") return;
        beforeRun?.();
        action.run?.();
      };
      const keys = tip ? "" : keysInWords({ label, keys: action.keys?.slice(0, 1) });
      const element = button(label, icon, click, { worded, tip, keys });
      this.#buttons.push([action, element]);
      return element;
    });
  }

  /** Bring the buttons' states up to date. */
  refresh() {
    for (const [{ enabled, visible, pressed }, element] of this.#buttons) {
      // Not `disabled`, which would drop the keyboard's focus.
      if (enabled) set(element, { "aria-disabled": !enabled() });
      if (visible) element.hidden = !visible();
      if (pressed) press(element, pressed());
    }
  }
}

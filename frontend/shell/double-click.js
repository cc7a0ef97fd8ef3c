/**
 * Makes a double click act only once, on every page and on Streamlit's own controls too.
 *
 * The second click is stopped wherever it lands, because the first may have put another button
 * under the pointer. It goes through only between buttons that are meant for quick repeats.
 */

const CONTROL = [
  "a, button, summary, label:has([type=checkbox], [type=radio])",
  "[role=button], [role=menuitem], [role=option], [role=radio], [role=tab]",
].join();
const REPEATING = '[data-repeats], [data-testid^="stNumberInputStep"]';
// These give a double click a meaning of their own, such as selecting a word.
const OWN_MEANING = "input:not([type=checkbox], [type=radio]), textarea, select, .dvn-scroller";

const SYNTHETIC_CLICK_MS = 300;

/** What the first click of a series was on. */
let first = { control: false, repeating: false };
/** @type {EventTarget[]} what is under the latest press, if that is one too many */
let surplus = [];
let timer = 0;

/** Whether the press under way repeats a click that has been acted on. */
export const isSurplusPress = () => surplus.length > 0;

export function ignoreSecondClicks() {
  for (const type of ["pointerdown", "keydown"]) addEventListener(type, reset, true);
  addEventListener("mousedown", count, true);
  addEventListener("pointerup", resetSoon, true);
  for (const type of ["mouseup", "dblclick"])
    addEventListener(type, (event) => isSurplusPress() && first.control && stop(event), true);
  addEventListener("click", (event) => isSurplusClick(event) && stop(event), true);
}

function reset() {
  clearTimeout(timer);
  surplus = [];
}

function resetSoon() {
  timer = setTimeout(reset, SYNTHETIC_CLICK_MS);
}

/** @param {MouseEvent} press */
function count(press) {
  const repeating = isOn(press, REPEATING);
  if (press.detail < 2) first = { control: isOn(press, CONTROL), repeating };
  else if (first.repeating ? !repeating : first.control || !isOn(press, OWN_MEANING)) {
    surplus = press.composedPath();
    if (first.control) stop(press); // so that the focus stays where the first click put it
  }
}

/**
 * Some of Streamlit's controls send a synthetic click if no real one follows a press.
 * @param {MouseEvent} click
 */
const isSurplusClick = (click) =>
  click.detail ? isSurplusPress() : surplus.includes(click.composedPath()[0]);

/**
 * @param {Event} event
 * @param {string} selector
 */
const isOn = (event, selector) =>
  event.composedPath().some((each) => each instanceof Element && each.matches(selector));

/** @param {Event} event */
function stop(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

/** Links that hold the whole document after the "#", the part that no server receives. */

import { channel } from "../channel/channel.js";
import { place, readPlace } from "../channel/place.js";
import { showDialog } from "../widgets/dialog.js";
import { html } from "../widgets/dom.js";

const START = "#bnviz=1";
const SAFE_LENGTH = 2000;

/** If the address is such a link, open its document. A reload then keeps the work in hand. */
export function openAddress() {
  if (!location.hash.startsWith(START.slice(0, 3))) return;
  const fields = new URLSearchParams(location.hash.slice(1));
  channel.post({
    kind: "OpenLink",
    data: fields.get("data") ?? "",
    page: fields.get("page") ?? "",
    place: readPlace(fields),
  });
  history.replaceState(history.state, "", location.pathname + location.search);
}

/**
 * The data go last, so that a link which is cut off anywhere fails their checksum.
 * @param {Element} parent
 * @param {string} page
 * @param {string} data
 * @param {boolean} justRecorded if so, the link is first offered as one to the whole lesson
 */
export function showLink(parent, page, data, justRecorded) {
  const here = `page=${page}&${place}`;
  const box = html("input", { readonly: true, autofocus: true, "aria-label": "Link" });
  const state = html("p", { role: "status" });
  const note = html("p", { class: "note" });
  const choice = html("input", { type: "checkbox", change: () => copy() });
  choice.checked = place.lesson.count > 0 && (justRecorded || page === "lessons");
  const label = html(
    "label",
    { class: "row", hidden: !place.lesson.count || page === "lessons" },
    choice,
    "Play the lesson from its first stop",
  );
  const copy = () => {
    const where = choice.checked ? "page=lessons" : here;
    box.value = `${location.origin}${location.pathname}${START}&${where}&data=${data}`;
    box.select();
    note.textContent = about(box.value, choice.checked);
    state.textContent = "Press Ctrl+C to copy it.";
    // The clipboard is missing on plain http, which is how a classroom server is often reached.
    navigator.clipboard?.writeText(box.value).then(
      () => state.replaceChildren("Copied."),
      () => {},
    );
  };
  showDialog(parent, "Link", [], box, label, state, note);
  copy();
}

/**
 * What a person should know before sending this link.
 * @param {string} address
 * @param {boolean} playsLesson
 */
function about(address, playsLesson) {
  const notes = [
    playsLesson
      ? "The link contains the whole document, and plays its lesson from the start."
      : "The link contains the whole document and the current step.",
    "Nothing is stored on the server.",
    /^(localhost|127\.|\[::1\])/.test(location.hostname) &&
      "It starts with this computer's address. On another computer, replace the part before the # with the address of bnviz there.",
    address.length > SAFE_LENGTH &&
      `It has ${address.length.toLocaleString("en")} characters, and some chat programs cut long links.`,
  ];
  return notes.filter(Boolean).join(" ");
}

/** Whether the work is saved, and whether the server is busy or gone. */

import { autosave } from "../channel/autosave.js";
import { channel } from "../channel/channel.js";
import { isConnected } from "../channel/connection.js";
import { button, html, icon, set } from "./dom.js";
import { listen } from "./listen.js";
import { saveOpen } from "./save.js";

const BUSY_MS = 400;
const SILENT_MS = 10_000;

const STATES = {
  saved: ["check", "Saved in this browser"],
  saving: ["check", "Saving…"],
  busy: ["progress_activity", "Working…"],
  silent: ["cloud_off", "Waiting for the server…"],
  offline: ["cloud_off", "No connection: keep this tab open"],
  failed: ["error", "Not saved: download it"],
  savingData: ["check", "Saving the data…"],
  restoringData: ["progress_activity", "Reading the data…"],
  dataFailed: [
    "error",
    "Data not saved",
    "This browser has no room for the data. After a reload, upload the file again.",
  ],
};

/**
 * @param {() => keyof typeof STATES | undefined} dataState shown unless the document is in danger
 * @returns {HTMLElement & {refresh: () => void}}
 */
export function statusLight(dataState = () => undefined) {
  const element = html("span", { class: "status" });
  let timer = 0;
  const show = () => {
    const waited = channel.pending.length ? performance.now() - channel.waitingSince : 0;
    /** @type {keyof typeof STATES} */
    let state = channel.pending.length && autosave.state === "saved" ? "saving" : autosave.state;
    if (waited > BUSY_MS && state !== "failed") state = waited > SILENT_MS ? "silent" : "busy";
    if (!isConnected() && state !== "failed") state = "offline";
    if (state !== "offline" && state !== "failed") state = dataState() ?? state;
    if (element.dataset.status !== state) {
      const [symbol, words, title] = STATES[state];
      set(element, { "data-status": state, title }).replaceChildren(icon(symbol), words);
      if (["silent", "offline", "failed"].includes(state) && autosave.text)
        element.append(button("Save as a file", "download", saveOpen));
    }
    clearTimeout(timer);
    if (channel.pending.length) timer = setTimeout(show, BUSY_MS);
  };
  for (const source of [channel, autosave]) listen(element, source, "change", show);
  show();
  return Object.assign(element, { refresh: show });
}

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
};

export function statusLight() {
  const element = html("span", { class: "status" });
  let timer = 0;
  const show = () => {
    const waited = channel.pending.length ? performance.now() - channel.waitingSince : 0;
    /** @type {keyof typeof STATES} */
    let state = channel.pending.length && autosave.state === "saved" ? "saving" : autosave.state;
    if (waited > BUSY_MS && state !== "failed") state = waited > SILENT_MS ? "silent" : "busy";
    if (!isConnected() && state !== "failed") state = "offline";
    if (element.dataset.status !== state) {
      const [symbol, words] = STATES[state];
      set(element, { "data-status": state }).replaceChildren(icon(symbol), words);
      if (["silent", "offline", "failed"].includes(state) && autosave.text)
        element.append(button("Save as a file", "download", saveOpen));
    }
    clearTimeout(timer);
    if (channel.pending.length) timer = setTimeout(show, BUSY_MS);
  };
  listen(element, channel, "change", show);
  listen(element, autosave, "change", show);
  show();
  return element;
}

/** The Learn page's own part of the channel: its notices and its stored data. */

import { channel } from "../channel/channel.js";
import { progressBar } from "../shell/progress-bar.js";
import { html, icon, set } from "../widgets/dom.js";
import { listen } from "../widgets/listen.js";
import { Notices } from "../widgets/notices.js";
import { statusLight } from "../widgets/status.js";
import { dataAutosave } from "./data-autosave.js";
import { handBack } from "./hand-back.js";

const DATA_STATES = {
  saving: ["check", "Saving the data…"],
  restoring: ["progress_activity", "Reading the data…"],
  failed: ["error", "Data not saved"],
};
const FAILED = "This browser has no room for the data. After a reload, upload the file again.";

export class Learn {
  #notices = new Notices();
  #noticed = false;
  #restoring = false;
  #light = statusLight();
  #dataLight = html("span", { class: "status" });
  element = html("div", { class: "learn" }, this.#light, this.#dataLight, this.#notices.element);

  constructor() {
    listen(this.element, channel, "notice", () => {
      this.#noticed = true;
    });
    listen(this.element, channel, "change", () => this.#showState());
    listen(this.element, dataAutosave, "change", () => this.#showState());
    this.#showState();
  }

  /**
   * A new scene comes with each run of the page.
   * @param {LearnScene} scene
   */
  update({ wanted }) {
    // A notice goes with the next thing that the user does, and storing the data is not that.
    const idle = !progressBar.running && !this.#restoring && dataAutosave.state !== "saving";
    if (!this.#noticed && idle) this.#notices.dismiss();
    [this.#noticed, this.#restoring] = [false, Boolean(wanted)];
    handBack(wanted);
    this.#showState();
  }

  /** Until the data are saved, their state takes the place of the document's. */
  #showState() {
    const state = this.#restoring ? "restoring" : dataAutosave.state;
    const urgent = ["offline", "failed"].includes(this.#light.dataset.status ?? "");
    const shown = state !== "saved" && !urgent;
    this.#light.style.display = shown ? "none" : "";
    this.#dataLight.style.display = shown ? "" : "none";
    if (state === "saved" || state === this.#dataLight.dataset.data) return;
    const [symbol, words] = DATA_STATES[state];
    const title = state === "failed" && FAILED;
    set(this.#dataLight, { "data-data": state, title }).replaceChildren(icon(symbol), words);
  }
}

/** Warnings about stored work. They show even if the page itself fails to load. */

import { autosave } from "../channel/autosave.js";
import { channel } from "../channel/channel.js";
import { watchdog } from "../channel/watchdog.js";
import { remember } from "../channel/web-storage.js";
import { button, html, icon } from "../widgets/dom.js";
import { saveStored } from "../widgets/save.js";

class Banners {
  #port = html("div");
  #trouble = html("div");
  element = html("div", { class: "banners", role: "alert" }, this.#port, this.#trouble);

  constructor() {
    watchdog.addEventListener("change", () => this.#showTrouble());
    this.#showTrouble();
  }

  /** @param {number | null} usual the port that was busy when the server started, if it was */
  showPort(usual) {
    if (!usual || this.#port.firstChild || remember("sessionStorage", "port")) return;
    const dismiss = () => {
      remember("sessionStorage", "port", "told");
      this.#port.replaceChildren();
    };
    const address = `${location.protocol}//${location.hostname}:${usual}`;
    const words = html(
      "p",
      {},
      `Port ${usual} was busy, so bnviz started on port ${location.port}. The browser keeps work ` +
        "separately for each port. Your earlier work is at ",
      html("a", { href: address }, address),
      ". If another program is there, close it and start bnviz again. " +
        "Download the work that you do here, to open it there.",
    );
    this.#port.append(banner(words, button("Dismiss", "close", dismiss)));
  }

  #showTrouble() {
    this.#trouble.replaceChildren();
    if (!watchdog.trouble) return;
    const { source, title, kind } = watchdog.trouble;
    const words = html(
      "p",
      {},
      kind === "slow"
        ? `Opening “${title}” is taking a long time.`
        : `“${title}” could not be opened. It is still in this browser, with your other ` +
            "documents, under Open in the Editor.",
    );
    const download = () =>
      saveStored(source).catch(() => {
        words.textContent = `The browser cannot read its copy of “${title}”.`;
      });
    const retry = async () => {
      const stored = await autosave.offer({ id: source, title });
      if (stored) channel.post({ kind: "Restore", ...stored });
    };
    const others =
      kind === "slow"
        ? [worded("Open something else", "folder_open", () => watchdog.giveUp())]
        : [
            worded("Try again", "refresh", retry),
            button("Close", "close", () => watchdog.dismiss()),
          ];
    this.#trouble.append(banner(words, worded("Download it", "download", download), ...others));
  }
}

/** @type {(label: string, symbol: string, click: () => void) => HTMLElement} */
const worded = (label, symbol, click) => button(label, symbol, click, { worded: true });

/** @param {HTMLElement[]} content */
const banner = (...content) => html("div", { class: "banner row" }, icon("warning"), ...content);

export const banners = new Banners();

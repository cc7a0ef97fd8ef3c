/**
 * A watchdog for opening a stored document, so that a broken one cannot block the others.
 *
 * The server may refuse it. It may also raise an error, drop the connection or never answer, and
 * the tab may crash. The page then loads afresh without it, and knows why from a mark in storage.
 */

import { isConnected, onConnectionChange } from "./connection.js";
import { forget, remember } from "./web-storage.js";

const KEY = "opening";
const SLOW_MS = 8000;
const POLL_MS = 500;
const MOST_DROPS = 2;

/** @typedef {{source: string, title: string}} Subject `source` is its id on the document store */

class OpeningWatchdog extends EventTarget {
  /** @type {(Subject & {kind: "slow" | "failed"}) | undefined} */
  trouble;
  /** @type {Subject | undefined} */
  #subject;
  #timer = 0;
  #drops = 0;
  #connected = true;

  constructor() {
    super();
    const mark = remember("sessionStorage", KEY);
    if (mark) this.fail(JSON.parse(mark));
    forget("sessionStorage", KEY);
    // An ordinary reload does not mean that the document is broken.
    addEventListener("pagehide", () => this.#subject && forget("sessionStorage", KEY));
    onConnectionChange(() => {
      if (this.#subject && this.#connected && !isConnected()) this.#drops++;
      this.#connected = isConnected();
      if (this.#subject && this.#connected && this.#drops >= MOST_DROPS) this.giveUp();
    });
  }

  /** @param {Subject} subject */
  begin({ source, title }) {
    const started = performance.now();
    this.#subject = { source, title };
    remember("sessionStorage", KEY, JSON.stringify(this.#subject));
    if (this.trouble?.source === source) this.dismiss();
    clearInterval(this.#timer);
    this.#timer = setInterval(() => {
      if (document.querySelector('[data-testid="stException"]')) this.giveUp();
      else if (performance.now() - started > SLOW_MS && !this.trouble && isConnected())
        this.#report({ source, title, kind: "slow" });
    }, POLL_MS);
  }

  /** The server has answered. */
  end() {
    this.#stop();
    if (this.trouble?.kind === "slow") this.dismiss();
    setTimeout(() => this.#subject || forget("sessionStorage", KEY)); // once it is drawn
  }

  /** @param {Subject} subject */
  fail({ source, title }) {
    this.#report({ source, title, kind: "failed" });
  }

  giveUp() {
    if (!isConnected()) return;
    this.#stop();
    location.reload();
  }

  dismiss() {
    this.#report(undefined);
  }

  #stop() {
    clearInterval(this.#timer);
    [this.#subject, this.#drops] = [undefined, 0];
  }

  /** @param {OpeningWatchdog["trouble"]} trouble */
  #report(trouble) {
    this.trouble = trouble;
    this.dispatchEvent(new Event("change"));
  }
}

export const watchdog = new OpeningWatchdog();

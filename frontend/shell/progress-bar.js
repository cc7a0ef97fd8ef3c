/** The progress of the server's long work, with Stop. It also asks for each slice of that work. */

import { channel } from "../channel/channel.js";
import { button, html } from "../widgets/dom.js";

/** @type {(label: string, symbol: string, kind: "StopJobs" | "RestartJobs" | "DismissJob") => HTMLElement} */
const sender = (label, symbol, kind) =>
  button(label, symbol, () => channel.post({ kind }), { worded: true });

class ProgressBar {
  /** Whether the server was at work. A view is updated first, so it reads the previous answer. */
  running = false;
  #words = html("span", { role: "status" });
  #bar = html("progress", { "aria-label": "Progress" });
  #seconds = html("span", { class: "seconds" });
  #stop = sender("Stop", "stop", "StopJobs");
  #restart = sender("Start again", "refresh", "RestartJobs");
  #close = sender("Close", "close", "DismissJob");
  element = html(
    "div",
    { class: "progress-bar row", hidden: "" },
    this.#words,
    this.#bar,
    this.#seconds,
    this.#stop,
    this.#restart,
    this.#close,
  );

  /** @param {JobStatus | null} [job] */
  update(job) {
    this.element.hidden = !job;
    // Notices stay above this height, or the bar would cover them.
    document.documentElement.style.setProperty("--progress-top", job ? "7.5rem" : "0px");
    const running = job?.state === "running";
    this.running = running;
    if (!job) return;
    if (this.#words.textContent !== job.words) this.#words.textContent = job.words;
    if (job.fraction === null) this.#bar.removeAttribute("value");
    else this.#bar.value = job.fraction;
    this.#seconds.textContent = `${Math.round(job.seconds)} s`;
    for (const part of [this.#bar, this.#seconds, this.#stop]) part.hidden = !running;
    this.#restart.hidden = running;
    this.#close.hidden = job.state !== "closable";
    if (running && !channel.pending.length) channel.post({ kind: "Advance" });
  }
}

export const progressBar = new ProgressBar();

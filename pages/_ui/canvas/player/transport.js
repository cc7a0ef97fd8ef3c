/** Play, pause, step and scrub. */

import { button, html, icon, set } from "../dom.js";

export const STEP_MS = 1800;

export class Transport {
  step = 0;
  #count = 1;
  #timer = 0;
  #slider = html("input", { type: "range", min: 1, value: 1, "aria-label": "Step" });
  #counter = html("output");
  #play = button("Play", "play_arrow", () => this.toggle(), { keys: "Space" });
  #back = [
    button("First step", "first_page", () => this.seek(0), { keys: "Home" }),
    button("Previous step", "chevron_left", () => this.seek(this.step - 1), { keys: "←" }),
  ];
  #forward = [
    button("Next step", "chevron_right", () => this.seek(this.step + 1), { keys: "→" }),
    button("Last step", "last_page", () => this.seek(Infinity), { keys: "End" }),
  ];
  element = html(
    "div",
    { class: "toolbar transport", role: "toolbar", "aria-label": "Playback" },
    ...this.#back,
    set(this.#play, { class: "primary" }),
    ...this.#forward,
    this.#slider,
    this.#counter,
  );

  /**
   * @param {() => void} onStep
   * @param {(step: number) => boolean} isReady whether a step's frame has arrived
   */
  constructor(onStep, isReady) {
    this.onStep = onStep;
    this.isReady = isReady;
    this.#slider.addEventListener("input", () => this.seek(this.#slider.valueAsNumber - 1));
  }

  /** @param {number} count */
  load(count) {
    this.#count = count;
    set(this.#slider, { max: count });
    this.seek(0);
  }

  /**
   * Pause, and go to a step.
   * @param {number} step
   */
  seek(step) {
    this.pause();
    this.#go(step);
  }

  toggle() {
    if (this.#timer) return this.pause();
    this.#label("Pause", "pause");
    this.#timer = setInterval(() => this.#tick(), STEP_MS);
    this.#go(this.step === this.#count - 1 ? 0 : this.step + 1);
  }

  pause() {
    clearInterval(this.#timer);
    this.#timer = 0;
    this.#label("Play", "play_arrow");
  }

  #tick() {
    if (!this.element.isConnected) this.pause();
    else if (this.isReady(this.step)) this.#go(this.step + 1);
  }

  /** @param {number} step */
  #go(step) {
    const last = this.#count - 1;
    this.step = Math.max(0, Math.min(step, last));
    this.#slider.value = String(this.step + 1);
    this.#counter.textContent = `Step ${this.step + 1} of ${this.#count}`;
    // Not `disabled`, which would drop the keyboard's focus at either end.
    for (const each of this.#back) set(each, { "aria-disabled": this.step === 0 });
    for (const each of this.#forward) set(each, { "aria-disabled": this.step === last });
    if (this.step === last) this.pause();
    this.onStep();
  }

  /**
   * @param {string} label
   * @param {string} symbol
   */
  #label(label, symbol) {
    if (this.#play.ariaLabel === label) return;
    set(this.#play, { "aria-label": label, title: `${label} (Space)` }).replaceChildren(
      icon(symbol),
    );
  }
}

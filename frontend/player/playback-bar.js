/** Play, pause, step and scrub, at a chosen speed. */

import { remember } from "../channel/memory.js";
import { button, html, icon, menu, offer, reducedMotion, set } from "../widgets/dom.js";

const STEP_MS = 2400;
const MOTION_MS = 700;
const SPEEDS = ["0.25", "0.5", "1", "2", "4"];

export class PlaybackBar {
  index = 0;
  #count = 1;
  #setup = 0;
  #timer = 0;
  #slider = html("input", { type: "range", min: 0, value: 0, "aria-label": "Step" });
  #counter = html("output");
  #speed = menu("Speed", () => this.faster(0));
  #play = button("Play", "play_arrow", () => this.toggle(), { keys: "Space" });
  #back = [
    button("First step", "first_page", () => this.seek(0), { keys: "Home" }),
    button("Previous step", "chevron_left", () => this.seek(this.index - 1), { keys: "←" }),
  ];
  #forward = [
    button("Next step", "chevron_right", () => this.seek(this.index + 1), { keys: "→" }),
    button("Last step", "last_page", () => this.seek(Infinity), { keys: "End" }),
  ];
  element = html(
    "div",
    { class: "row controls playback-bar", role: "toolbar", "aria-label": "Playback" },
    ...this.#back,
    set(this.#play, { class: "primary" }),
    ...this.#forward,
    this.#slider,
    this.#counter,
    this.#speed,
  );

  /**
   * @param {(forward: boolean) => void} onStep told whether it was one step forward
   * @param {() => boolean} isReady whether the step on show has its tables
   */
  constructor(onStep, isReady) {
    this.onStep = onStep;
    this.isReady = isReady;
    this.#slider.addEventListener("input", () => this.seek(this.#slider.valueAsNumber));
    const kept = SPEEDS.find((speed) => speed === remember("sessionStorage", "speed"));
    offer(
      this.#speed,
      SPEEDS.map((speed) => [speed, `Speed ${speed}×`]),
      kept ?? "1",
    );
  }

  /** How long a step's motion takes, in milliseconds. */
  get motion() {
    return reducedMotion() ? 0 : MOTION_MS / Number(this.#speed.value);
  }

  /**
   * @param {number} count frames in all
   * @param {number} setup those before the first step
   * @param {number} index
   */
  load(count, setup, index) {
    [this.#count, this.#setup] = [count, setup];
    set(this.#slider, { max: count - 1 });
    this.pause();
    this.#stand(index);
  }

  /**
   * Pause, and go to a frame.
   * @param {number} index
   */
  seek(index) {
    this.pause();
    this.#go(index);
  }

  toggle() {
    if (this.#timer) return this.pause();
    this.#run();
    this.#go(this.index === this.#count - 1 ? 0 : this.index + 1);
  }

  pause() {
    clearInterval(this.#timer);
    this.#timer = 0;
    this.#label("Play", "play_arrow");
  }

  /** @param {number} by */
  faster(by) {
    this.#speed.value = SPEEDS[this.#speed.selectedIndex + by] ?? this.#speed.value;
    remember("sessionStorage", "speed", this.#speed.value);
    if (this.#timer) this.#run();
  }

  #run() {
    clearInterval(this.#timer);
    this.#label("Pause", "pause");
    this.#timer = setInterval(() => this.#tick(), STEP_MS / Number(this.#speed.value));
  }

  #tick() {
    if (!this.element.isConnected) this.pause();
    else if (this.isReady()) this.#go(this.index + 1);
  }

  /** @param {number} index */
  #go(index) {
    const before = this.index;
    this.#stand(index);
    if (this.index !== before) this.onStep(this.index === before + 1);
  }

  /** @param {number} index */
  #stand(index) {
    const [last, setup] = [this.#count - 1, this.#setup];
    this.index = Math.max(0, Math.min(index, last));
    this.#slider.value = String(this.index);
    this.#slider.ariaValueText = this.#counter.textContent =
      this.index < setup
        ? `Setting up, ${this.index + 1} of ${setup}`
        : `Step ${this.index - setup + 1} of ${this.#count - setup}`;
    // Not `disabled`, which would drop the keyboard's focus at either end.
    for (const each of this.#back) set(each, { "aria-disabled": this.index === 0 });
    for (const each of this.#forward) set(each, { "aria-disabled": this.index === last });
    if (this.index === last) this.pause();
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

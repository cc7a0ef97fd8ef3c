/** The player view. Playback stays in the browser; frames are fetched ahead of the playhead. */

import { viewButtons } from "../camera.js";
import { html, isTyping } from "../dom.js";
import { link } from "../link/link.js";
import { listen } from "../listen.js";
import { Notices } from "../notices.js";
import { Strip } from "../strip.js";
import { panelContent } from "./panel.js";
import { Stage } from "./stage.js";
import { STEP_MS, Transport } from "./transport.js";

const BEHIND = 2;
const AHEAD = 6;

export class Player {
  #stage = new Stage();
  #strip = new Strip();
  #panel = html("section", { class: "panel", "aria-label": "This step" });
  #problem = html("p", { class: "empty" }, "Opening…");
  /** @type {{stage: StageData, cues: Cue[]} | undefined} */
  #script;
  /** @type {Map<number, Frame>} */
  #frames = new Map();
  /** @type {Frame | undefined} */
  #shown;
  #transport = new Transport(
    () => this.#step(),
    (step) => this.#frames.has(step),
  );

  constructor() {
    const { camera } = this.#stage;
    this.#transport.element.append(...viewButtons(camera, () => this.#stage.fit()));
    this.element = html(
      "div",
      { class: "frame player idle" },
      this.#transport.element,
      html("div", { class: "viewport" }, camera.surface, this.#problem, new Notices().element),
      this.#panel,
      this.#strip.element,
    );
    listen(this.element, document, "keydown", (event) => this.#key(event), true);
  }

  /** @param {PlayerScene} scene */
  update({ script: parcel, frames = {}, problem = "", evidence }) {
    const script = parcel && link.unpack(parcel);
    const changed = script !== this.#script;
    this.#script = script;
    this.#problem.textContent = problem;
    this.element.classList.toggle("idle", !script);
    const legend = script?.stage.directed
      ? "Faded nodes are eliminated. The message m goes to the node whose step will use it."
      : "Each box is a clique, and each label what two cliques share. Arrowheads mark the messages sent.";
    this.#strip.update(evidence, script ? legend : "");
    if (changed) this.#frames.clear();
    for (const [step, frame] of Object.entries(frames)) {
      if (!this.#frames.has(Number(step))) this.#frames.set(Number(step), frame);
    }
    if (!script) this.#transport.pause();
    else if (changed) {
      this.#stage.load(script.stage, script.cues);
      this.#transport.load(script.cues.length);
      // The question is set, so the keys go to the player, unless a list is still open.
      if (document.activeElement?.ariaExpanded !== "true") {
        this.#stage.camera.surface.focus({ preventScroll: true });
      }
    } else this.#showFrame();
  }

  #step() {
    this.#stage.show(this.#transport.step, 0.55 * STEP_MS);
    this.#showFrame();
  }

  #showFrame() {
    const { step } = this.#transport;
    const frame = this.#frames.get(step);
    this.#panel.ariaBusy = String(!frame);
    if (frame && frame !== this.#shown) this.#panel.replaceChildren(...panelContent(frame));
    this.#shown = frame ?? this.#shown;
    const end = Math.min(step + AHEAD, this.#script?.cues.length ?? 0);
    let missing = false;
    for (let near = Math.max(step - BEHIND, 0); near < end; near++)
      missing ||= !this.#frames.has(near);
    if (missing && !link.pending.length) link.post({ kind: "Fetch", step });
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const path = event.composedPath();
    const ours =
      path.includes(this.element) ||
      (event.target instanceof Element && !event.target.closest("input, button, [role=dialog]"));
    const presses = event.key === " " && path[0] instanceof HTMLButtonElement;
    if (!this.#script || !ours || presses || isTyping(event) || event.ctrlKey || event.metaKey)
      return;
    const [transport, { camera }] = [this.#transport, this.#stage];
    /** @type {Record<string, (() => void) | undefined>} */
    const actions = event.altKey
      ? {
          ArrowLeft: () => camera.pan(80, 0),
          ArrowRight: () => camera.pan(-80, 0),
          ArrowUp: () => camera.pan(0, 80),
          ArrowDown: () => camera.pan(0, -80),
        }
      : {
          " ": () => transport.toggle(),
          ArrowLeft: () => transport.seek(transport.step - 1),
          ArrowRight: () => transport.seek(transport.step + 1),
          Home: () => transport.seek(0),
          End: () => transport.seek(Infinity),
          f: () => this.#stage.fit(),
          "+": () => camera.zoomIn(),
          "-": () => camera.zoomOut(),
        };
    if (actions[event.key]) event.preventDefault();
    actions[event.key]?.();
  }
}

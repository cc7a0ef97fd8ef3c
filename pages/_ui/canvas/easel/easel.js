/** A deck of slides under a bar of controls, played as the steps of Step through are. */

import { ControlRows } from "../controls.js";
import { button, html } from "../dom.js";
import { link } from "../link/link.js";
import { place } from "../link/place.js";
import { listen } from "../listen.js";
import { Notices } from "../notices.js";
import { listenToKeys } from "../player/keyboard.js";
import { Transport } from "../player/transport.js";
import { statusLight } from "../status.js";
import { Slides } from "./slides.js";

export class Easel {
  /** @type {EaselScene | undefined} */
  #scene;
  #jump = "";
  #noticed = false;
  #notices = new Notices();
  #problem = html("p", { class: "empty", role: "status" }, "Opening…");
  #caveat = html("p", { class: "caveat", role: "status" });
  #stop = button("Stop", "stop", () => link.post({ kind: "Halt" }), { worded: true });
  transport = new Transport(
    (forward) => this.#show(forward),
    () => true,
  );

  /** @param {string} page */
  constructor(page) {
    /** @type {import("../controls.js").Host} */
    const host = {
      post: (event) => {
        this.#notices.dismiss();
        link.post({ page, ...event });
      },
      nodes: () => (this.#scene ? link.unpack(this.#scene.choices).nodes : []),
    };
    this.bars = new ControlRows(host);
    this.desk = new Slides(host, (index) => this.transport.seek(index));
    this.element = html(
      "div",
      { class: `frame player easel ${page} idle` },
      html("div", { class: "toolbar question" }, this.bars.element),
      html("div", { class: "desks" }, this.desk.element, this.#problem, this.#notices.element),
      this.#caveat,
      html(
        "footer",
        { class: "row" },
        html("div", { class: "row controls" }, this.transport.element),
        this.#stop,
        statusLight(),
      ),
    );
    listenToKeys(this);
    listen(this.element, link, "notice", () => {
      this.#noticed = true;
    });
  }

  /** @param {EaselScene} scene */
  update(scene) {
    const [before, deck] = [this.desk.deck, scene.deck && link.unpack(scene.deck)];
    const [jumped, wasWorking] = [place.jump !== this.#jump, this.#scene?.working];
    if (jumped && !this.#noticed) this.#notices.dismiss();
    [this.#scene, this.#jump, this.#noticed] = [scene, place.jump, false];
    const { clash = [] } = scene;
    const rows = scene.bars.map((row) =>
      row.map((each) => (each.findings ? { ...each, clash } : each)),
    );
    this.bars.update({ rows });
    this.#problem.textContent = scene.problem ?? "";
    this.#caveat.textContent = scene.caveat;
    this.#stop.hidden = !scene.working;
    this.element.classList.toggle("idle", !deck);
    this.element.classList.toggle("slim", deck?.slides[0].left.length === 0);
    this.transport.element.hidden = !deck?.slides[1];
    if (scene.working && !link.pending.length) link.post({ kind: "Advance" });
    if (deck === before && !jumped) return;

    this.desk.load(deck);
    if (!deck) return this.transport.pause();
    const { step } = place.now;
    let index = deck.key === before?.key && !wasWorking ? this.transport.index : deck.start;
    if (jumped) index = typeof step === "number" ? step - 1 : deck.start;
    this.transport.load(deck.slides.length, 0, index);
    this.#show(false);
  }

  /** @param {boolean} moving */
  #show(moving) {
    const { index, motion } = this.transport;
    this.desk.show(index, moving ? motion : 0);
    place.moveTo(index + 1);
  }
}

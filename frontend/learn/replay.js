/** A search for a graph, move by move, over the curve of its score. */

import { place } from "../channel/place.js";
import { Camera } from "../graph/camera.js";
import { follow, panning } from "../graph/drag.js";
import { PictureView } from "../player/picture-view.js";
import { PlaybackBar } from "../player/playback-bar.js";
import { html, isTyping, set, svg } from "../widgets/dom.js";
import { listen } from "../widgets/listen.js";

export class Replay {
  /** @type {ReplayScene | undefined} */
  #scene;
  /** @type {PictureView | undefined} */
  #drawing;
  #jump = "";
  #camera = Object.assign(new Camera("The graph at this move"), { slack: 0 });
  #words = html("h2");
  #score = html("p", { class: "score" });
  #curve = svg("polyline");
  #now = svg("line", { y2: 1 });
  #chart = svg(
    "svg",
    { class: "curve", preserveAspectRatio: "none", "aria-hidden": "true" },
    this.#curve,
    this.#now,
  );
  #playbackBar = new PlaybackBar(
    () => this.#show(),
    () => true,
  );
  element = html(
    "div",
    { class: "frame replay" },
    html("div", { class: "row", "aria-live": "polite" }, this.#words, this.#score),
    html("div", { class: "viewport graph-view" }, this.#camera.surface),
    this.#chart,
    this.#playbackBar.element,
  );

  constructor() {
    const camera = this.#camera;
    camera.surface.addEventListener("pointerdown", (press) =>
      follow(press, panning(camera, press)),
    );
    /** @param {KeyboardEvent} event */
    const isOurs = (event) =>
      event.target === document.body || event.composedPath().includes(this.element);
    this.#playbackBar.table.listenOnPage(this.element, (e) => isOurs(e) && !isTyping(e));
    listen(this.element, place, "change", () => this.#follow());
  }

  /** @param {ReplayScene} scene */
  update(scene) {
    if (scene.id === this.#scene?.id) return;
    this.#scene = scene;
    const drawing = new PictureView(scene.picture, []);
    this.#drawing = drawing;
    this.#camera.world.replaceChildren(drawing.element);
    this.#camera.fit(() => drawing.extent);
    const scores = scene.moves.flatMap(({ score }) => score ?? []);
    // A restart may fall far below the start, and must not flatten the rest.
    const [low, high] = [scores[0], scores.reduce((a, b) => Math.max(a, b), scores[0])];
    set(this.#chart, {
      viewBox: `0 -0.05 ${Math.max(scores.length - 1, 1)} 1.1`,
      hidden: !scores.length,
    });
    set(this.#curve, {
      points: scores.map((score, at) => `${at},${(high - score) / (high - low || 1)}`).join(" "),
    });
    this.#jump = "";
    this.#follow();
  }

  #follow() {
    if (!this.#scene || this.#jump === place.jump) return;
    this.#jump = place.jump;
    const { step } = place.now;
    this.#playbackBar.load(this.#scene.moves.length, 1, typeof step === "number" ? step : 0);
    this.#show();
  }

  #show() {
    if (!this.#scene) return;
    const { moves, unit } = this.#scene;
    const { index } = this.#playbackBar;
    const { words, score } = moves[index];
    const gain = (score ?? 0) - (moves[index - 1]?.score ?? score ?? 0);
    /** @type {(value: number, signDisplay?: "exceptZero") => string} */
    const figure = (value, signDisplay) =>
      value.toLocaleString("en", {
        minimumFractionDigits: 1,
        maximumFractionDigits: 1,
        signDisplay,
      });
    this.#words.textContent = words;
    this.#score.textContent =
      score === null ? "" : `${unit} ${figure(score)} (${figure(gain, "exceptZero")})`;
    this.#drawing?.showAt(index);
    set(this.#now, { x1: index, x2: index });
    place.moveTo(index || "question");
  }
}

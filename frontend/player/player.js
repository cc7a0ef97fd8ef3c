/** The player view. Playback stays in the browser; the server sends the script and the tables. */

import { channel } from "../channel/channel.js";
import { place } from "../channel/place.js";
import { zoomButtons } from "../graph/camera.js";
import { shell } from "../shell/shell.js";
import { html, menu, offer } from "../widgets/dom.js";
import { Help } from "../widgets/help.js";
import { Notices } from "../widgets/notices.js";
import { save } from "../widgets/save.js";
import { statusLight } from "../widgets/status.js";
import { Bar } from "./bar.js";
import { firstStep, frameAt, indexOf } from "./frames.js";
import { listenToKeys } from "./keyboard.js";
import { Pages, pagesOf } from "./pages.js";
import { Picking } from "./picking.js";
import { PlaybackBar } from "./playback-bar.js";
import { Sending } from "./sending.js";
import { snapshot } from "./snapshot.js";
import { StepPanels } from "./step-panels.js";

const NEAR = 3; // frames on either side whose tables must be at hand
const AHEAD = 10;

export class Player {
  /** @type {Question | undefined} */
  #question;
  /** @type {Moment | undefined} where to go once the server has answered */
  #next;
  #jump = "";
  #pages = new Pages();
  #notices = new Notices();
  #problem = html("p", { class: "empty" }, "Opening…");
  #controls = html("div", { class: "row controls" });
  #total = html("span", { class: "chance" });
  #caveat = html("p", { class: "caveat", role: "status" });
  #export = menu("Export", (format) => this.#save(format));
  /** @type {import("./bar.js").Ask} */
  #ask = (request, moment) => {
    this.#next = moment;
    this.#notices.dismiss();
    channel.post({ kind: "Ask", ...request });
  };
  #bar = new Bar(this.#ask, () => this.#hasMessages());
  #picking = new Picking(this.#ask);
  #sending = new Sending((moved) => this.#show(moved));
  playbackBar = new PlaybackBar(
    (forward) => {
      this.#notices.dismiss();
      this.#show(forward);
    },
    () => this.stepPanels.tables.needed.every((page) => this.#pages.get(page)),
  );
  stepPanels = this.#newDesk(
    (target) => this.#mode?.choose(target) || this.stepPanels.inspect(target),
  );
  #rival = this.#newDesk(({ box }) => box && this.#tryFirst(box.name));

  constructor() {
    const help = new Help();
    const status = statusLight();
    this.#rival.graphView.pane.tools.append(...this.#bar.rivalTools);
    this.element = html(
      "div",
      { class: "frame player idle" },
      this.#bar.element,
      html(
        "div",
        { class: "desks" },
        this.stepPanels.element,
        this.#rival.element,
        this.#problem,
        this.#notices.element,
      ),
      this.#caveat,
      html("footer", { class: "row" }, this.#controls, this.#total, this.#export, status),
      help.element,
    );
    for (const { graphView } of [this.stepPanels, this.#rival])
      graphView.pane.body.append(zoomButtons(graphView));
    offer(
      this.#export,
      [
        ["", "Export…"],
        ["tex", "Derivation as LaTeX"],
        ["md", "Derivation as Markdown"],
        ["svg", "Picture as SVG"],
      ],
      "",
    );
    const inspect = {
      label: "See a table",
      mouse: "Click a factor, node, clique or message",
      keyHelp: "Tab to it, then Enter",
    };
    const note = "Point at a factor or a variable to find it in the other views.";
    const table = listenToKeys(this, inspect, help.action);
    status.before(help.describe(table, note, shell.bar.moves));
  }

  /** @param {PlayerScene} scene */
  update(scene) {
    const script = scene.script && channel.unpack(scene.script);
    const before = this.stepPanels.script;
    const jumped = place.jump !== this.#jump;
    [this.#question, this.#jump] = [scene.question, place.jump];
    this.#bar.update(scene, script);
    this.#problem.textContent = scene.problem ?? "";
    this.#caveat.textContent = [scene.warning, scene.caveat].filter(Boolean).join(" ");
    this.#caveat.classList.toggle("problem", Boolean(scene.warning));
    this.#total.textContent = scene.probability ? `P(evidence) = ${scene.probability}` : "";
    if (script !== before) this.#pages.clear();
    this.#pages.add(scene.tables ?? {});
    const next = channel.awaits("Ask") ? undefined : this.#next;
    if (next !== undefined) this.#next = undefined;
    if (script === before && !jumped) {
      this.stepPanels.tables.refresh();
      this.#reportMessages();
      return this.#fetch();
    }
    // Someone who was looking at the answer wants to see the new answer.
    const wasAtEnd = !jumped && before?.cues.at(-1)?.moment === place.now.step;
    const moment = next ?? (wasAtEnd ? Infinity : place.now.step);
    this.#load(script, moment, scene.question);
  }

  /**
   * @param {Script | undefined} script
   * @param {Moment} moment
   * @param {Question} question
   */
  #load(script, moment, { algorithm, mode }) {
    const [same, from] = [script === this.stepPanels.script, this.playbackBar.index];
    const tree = algorithm === "junction-tree";
    [this.stepPanels.script, this.#rival.script] = [script, script?.rival];
    this.stepPanels.cost.beside = script?.rival?.cost.sizes ?? [];
    this.#rival.cost.beside = script?.cost.sizes ?? [];
    const { classList } = this.element;
    classList.toggle("idle", !script);
    classList.toggle("tree", tree);
    classList.toggle("comparing", Boolean(script?.rival));
    this.#rival.element.hidden = !script?.rival;
    const { tools, title } = this.stepPanels.graphView.pane;
    title.textContent = tree ? "Tree" : "Graph";
    if (tree !== tools.hasChildNodes()) tools.replaceChildren(...(tree ? this.#bar.treeTools : []));
    const controls = script && (this.#mode ?? this.playbackBar).element;
    if (this.#controls.firstChild !== controls) this.#controls.replaceChildren(controls ?? "");
    if (!script) return this.playbackBar.pause();
    this.playbackBar.load(script.cues.length, firstStep(script), indexOf(script, moment));
    this.#show(same && mode !== "pick" && this.playbackBar.index > from);
  }

  get #mode() {
    if (this.stepPanels.script?.picking) return this.#picking;
    const sends = this.#question?.mode === "send" && this.#question.algorithm === "junction-tree";
    return sends ? this.#sending : undefined;
  }

  /** @param {boolean} moving */
  #show(moving) {
    const { script } = this.stepPanels;
    if (!script || !this.#question) return;
    const { index, motion } = this.playbackBar;
    const duration = moving ? motion : 0;
    this.stepPanels.show(
      this.#mode?.frame(script, this.#question) ?? frameAt(script, index),
      duration,
    );
    if (script.rival) this.#rival.show(frameAt(script.rival, index), duration);
    place.moveTo(script.cues[index].moment);
    this.#reportMessages();
    this.#fetch();
  }

  /** The server must know that messages were sent, to reuse them after a click on another page. */
  #reportMessages() {
    const settled = channel.pending.every(({ kind }) => kind === "Fetch");
    if (settled && this.stepPanels.script && this.#hasMessages() && !this.#question?.sent_for)
      channel.post({ kind: "SendMessages" });
  }

  #fetch() {
    const cues = this.stepPanels.script?.cues ?? [];
    const { index } = this.playbackBar;
    const within = (/** @type {number} */ reach) =>
      [
        ...cues.slice(index, index + reach + 1),
        ...cues.slice(Math.max(index - reach, 0), index),
      ].flatMap(pagesOf);
    if (cues.length)
      this.#pages.want([...this.stepPanels.tables.needed, ...within(NEAR)], within(AHEAD));
  }

  #hasMessages() {
    return this.#question?.algorithm === "junction-tree" && typeof place.now.step === "number";
  }

  /** @param {(target: Target) => void} choose */
  #newDesk(choose) {
    /** @param {number} step */
    const seek = (step) =>
      this.stepPanels.script &&
      !this.#mode &&
      this.playbackBar.seek(indexOf(this.stepPanels.script, step));
    return new StepPanels({ pages: this.#pages, fetch: () => this.#fetch(), seek, choose });
  }

  /**
   * Compare with the order on show, but for this node going first.
   * @param {string} node
   */
  #tryFirst(node) {
    const order = this.stepPanels.script?.cues.flatMap(({ label }) => label || []) ?? [];
    if (!order.includes(node)) return;
    const rival = { first: [...new Set([node, ...order])], rule: "min-fill" };
    this.#ask({ changes: { rival } }, 1);
  }

  /** @param {string} format */
  #save(format) {
    this.#export.value = "";
    if (format !== "svg") return channel.post({ kind: "Export", format });
    const pictures = [this.stepPanels, this.#rival].flatMap(
      ({ script, graphView }) => (script && graphView.drawing?.element) || [],
    );
    save("picture.svg", snapshot(pictures, getComputedStyle(this.element).backgroundColor));
  }
}

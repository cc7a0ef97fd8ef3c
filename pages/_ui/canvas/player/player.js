/** The player view. Playback stays in the browser; the server sends the script and the tables. */

import { viewButtons } from "../camera.js";
import { html, menu, offer } from "../dom.js";
import { helpFor } from "../help.js";
import { link } from "../link/link.js";
import { place } from "../link/place.js";
import { Notices } from "../notices.js";
import { save } from "../save.js";
import { statusLight } from "../status.js";
import { Bar } from "./bar.js";
import { Desk } from "./desk.js";
import { firstStep, frameAt, indexOf } from "./frames.js";
import { listenToKeys, SHORTCUTS } from "./keyboard.js";
import { Pages, pagesOf } from "./pages.js";
import { Picking } from "./picking.js";
import { Sending } from "./sending.js";
import { snapshot } from "./snapshot.js";
import { Transport } from "./transport.js";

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
    link.post({ kind: "Ask", ...request });
  };
  #bar = new Bar(this.#ask, () => this.#hasMessages());
  #picking = new Picking(this.#ask);
  #sending = new Sending((moved) => this.#show(moved));
  transport = new Transport(
    (forward) => {
      this.#notices.dismiss();
      this.#show(forward);
    },
    () => this.desk.tables.needed.every((page) => this.#pages.get(page)),
  );
  desk = this.#newDesk((target) => this.#mode?.choose(target) || this.desk.inspect(target));
  #rival = this.#newDesk(({ box }) => box && this.#tryFirst(box.name));

  constructor() {
    const [helpButton, help] = helpFor(
      SHORTCUTS,
      "Point at a factor or a variable to find it in the other views.",
    );
    this.help = help;
    this.#rival.stage.pane.tools.append(...this.#bar.rivalTools);
    this.element = html(
      "div",
      { class: "frame player idle" },
      this.#bar.element,
      html(
        "div",
        { class: "desks" },
        this.desk.element,
        this.#rival.element,
        this.#problem,
        this.#notices.element,
      ),
      this.#caveat,
      html(
        "footer",
        { class: "row" },
        this.#controls,
        this.#total,
        this.#export,
        helpButton,
        statusLight(),
      ),
      help,
    );
    for (const { stage } of [this.desk, this.#rival]) {
      stage.pane.body.append(
        html("div", { class: "zoom" }, ...viewButtons(stage.camera, () => stage.fit())),
      );
    }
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
    listenToKeys(this);
  }

  /** @param {PlayerScene} scene */
  update(scene) {
    const script = scene.script && link.unpack(scene.script);
    const before = this.desk.script;
    const jumped = place.jump !== this.#jump;
    [this.#question, this.#jump] = [scene.question, place.jump];
    this.#bar.update(scene, script);
    this.#problem.textContent = scene.problem ?? "";
    this.#caveat.textContent = [scene.warning, scene.caveat].filter(Boolean).join(" ");
    this.#caveat.classList.toggle("problem", Boolean(scene.warning));
    this.#total.textContent = scene.probability ? `P(evidence) = ${scene.probability}` : "";
    if (script !== before) this.#pages.clear();
    this.#pages.add(scene.tables ?? {});
    const next = link.awaits("Ask") ? undefined : this.#next;
    if (next !== undefined) this.#next = undefined;
    if (script === before && !jumped) {
      this.desk.tables.refresh();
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
    const [same, from] = [script === this.desk.script, this.transport.index];
    const tree = algorithm === "junction-tree";
    [this.desk.script, this.#rival.script] = [script, script?.rival];
    this.desk.cost.beside = script?.rival?.cost.sizes ?? [];
    this.#rival.cost.beside = script?.cost.sizes ?? [];
    const { classList } = this.element;
    classList.toggle("idle", !script);
    classList.toggle("tree", tree);
    classList.toggle("comparing", Boolean(script?.rival));
    this.#rival.element.hidden = !script?.rival;
    const { tools, title } = this.desk.stage.pane;
    title.textContent = tree ? "Tree" : "Graph";
    if (tree !== tools.hasChildNodes()) tools.replaceChildren(...(tree ? this.#bar.treeTools : []));
    const controls = script && (this.#mode ?? this.transport).element;
    if (this.#controls.firstChild !== controls) this.#controls.replaceChildren(controls ?? "");
    if (!script) return this.transport.pause();
    this.transport.load(script.cues.length, firstStep(script), indexOf(script, moment));
    this.#show(same && mode !== "pick" && this.transport.index > from);
  }

  get #mode() {
    if (this.desk.script?.picking) return this.#picking;
    const sends = this.#question?.mode === "send" && this.#question.algorithm === "junction-tree";
    return sends ? this.#sending : undefined;
  }

  /** @param {boolean} moving */
  #show(moving) {
    const { script } = this.desk;
    if (!script || !this.#question) return;
    const { index, motion } = this.transport;
    const duration = moving ? motion : 0;
    this.desk.show(this.#mode?.frame(script, this.#question) ?? frameAt(script, index), duration);
    if (script.rival) this.#rival.show(frameAt(script.rival, index), duration);
    place.moveTo(script.cues[index].moment);
    this.#reportMessages();
    this.#fetch();
  }

  /** The server must know that messages were sent, to reuse them after a click on another page. */
  #reportMessages() {
    const settled = link.pending.every(({ kind }) => kind === "Fetch");
    if (settled && this.desk.script && this.#hasMessages() && !this.#question?.sent_for)
      link.post({ kind: "SendMessages" });
  }

  #fetch() {
    const cues = this.desk.script?.cues ?? [];
    const { index } = this.transport;
    const within = (/** @type {number} */ reach) =>
      [
        ...cues.slice(index, index + reach + 1),
        ...cues.slice(Math.max(index - reach, 0), index),
      ].flatMap(pagesOf);
    if (cues.length) this.#pages.want([...this.desk.tables.needed, ...within(NEAR)], within(AHEAD));
  }

  #hasMessages() {
    return this.#question?.algorithm === "junction-tree" && typeof place.now.step === "number";
  }

  /** @param {(target: Target) => void} choose */
  #newDesk(choose) {
    /** @param {number} step */
    const seek = (step) =>
      this.desk.script && !this.#mode && this.transport.seek(indexOf(this.desk.script, step));
    return new Desk({ pages: this.#pages, fetch: () => this.#fetch(), seek, choose });
  }

  /**
   * Compare with the order on show, but for this node going first.
   * @param {string} node
   */
  #tryFirst(node) {
    const order = this.desk.script?.cues.flatMap(({ label }) => label || []) ?? [];
    if (!order.includes(node)) return;
    const rival = { first: [...new Set([node, ...order])], rule: "min-fill" };
    this.#ask({ changes: { rival } }, 1);
  }

  /** @param {string} format */
  #save(format) {
    this.#export.value = "";
    if (format !== "svg") return link.post({ kind: "Export", format });
    const pictures = [this.desk, this.#rival].flatMap(
      ({ script, stage }) => (script && stage.drawing?.element) || [],
    );
    save("picture.svg", snapshot(pictures, getComputedStyle(this.element).backgroundColor));
  }
}

/** "You send": the reader chooses each message, and is told why one is not ready. */

import { button, html } from "../widgets/dom.js";
import { firstStep, frameAt } from "./frames.js";

const list = new Intl.ListFormat("en-GB");

export class Sending {
  /** @type {Script | undefined} */
  #script;
  /** @type {Cue[]} */
  #sent = [];
  /** @type {[title: string, words: string] | null} */
  #refusal = null;
  #count = html("output");
  #takeBack = button("Take back", "undo", () => this.#keep(-1), { worded: true });
  #restart = button("Start over", "restart_alt", () => this.#keep(0), { worded: true });
  element = html("div", { class: "row controls" }, this.#takeBack, this.#restart, this.#count);

  /** @param {(moved: boolean) => void} onChange */
  constructor(onChange) {
    this.onChange = onChange;
  }

  /**
   * @param {Script} script
   * @returns {Frame}
   */
  frame(script) {
    if (script !== this.#script) [this.#script, this.#sent, this.#refusal] = [script, [], null];
    const start = frameAt(script, firstStep(script) - 1);
    const all = script.cost.steps.length - 1;
    const sent = this.#sent.filter(({ to }) => to !== null).length;
    const last = this.#sent.at(-1);
    this.#count.textContent = `${sent} of ${all} messages sent`;
    this.#takeBack.disabled = this.#restart.disabled = !last;
    const answer = script.cues[script.cues.length - 1];
    const ready = !this.#sent.includes(answer) && !this.#unheard(answer.at, null).length;
    const hint = ready
      ? ` Clique ${(answer.at ?? 0) + 1} has heard from all its neighbours: click it for the answer.`
      : "";
    const rule =
      "Click an arrow. A clique can send to one neighbour once it has heard from all the others.";
    const [title, words] =
      this.#refusal ??
      (last
        ? [last.title.replace(/^(In|Out)ward/, "Sent"), last.words + hint]
        : ["You send", rule + hint]);
    return {
      ...start,
      cue: { ...(last ?? start.cue), title, words },
      lines: last ? this.#sent.map(({ lines }) => script.lines[lines[1] - 1]) : start.lines,
      done: this.#sent,
      sending: true,
      warning: Boolean(this.#refusal),
    };
  }

  /**
   * Returns whether the click was a move. Otherwise it is on something that can be looked at.
   * @param {Target} target
   */
  choose({ box, term }) {
    const cues = this.#script?.cues ?? [];
    const answer = cues[cues.length - 1];
    const clique = box ? Number(box.badge) - 1 : null;
    const cue = box
      ? clique === answer.at
        ? answer
        : undefined
      : cues.find((each) => each.term === term);
    const [from, to] = [cue?.at ?? clique, cue?.to ?? null];
    const unheard = this.#unheard(from, to).map((each) => String(each + 1));
    if (from !== null && unheard.length) {
      const whom = `clique${unheard[1] ? "s" : ""} ${list.format(unheard)}`;
      const needs =
        to === null
          ? "Its marginal needs every message into it."
          : `Its message to clique ${to + 1} must carry what ${unheard[1] ? "they know" : "that one knows"}.`;
      this.#refusal = ["Not ready yet", `Clique ${from + 1} has not heard from ${whom}. ${needs}`];
      this.onChange(false);
      return true;
    }
    const moves = cue !== undefined && !this.#sent.includes(cue);
    if (moves) this.#sent.push(cue);
    this.#refusal = null;
    this.onChange(moves);
    return moves;
  }

  /**
   * The neighbours of a clique, all but one, whose messages to it are still to be sent.
   * @param {number | null} clique
   * @param {number | null} but
   */
  #unheard(clique, but) {
    const into =
      this.#script?.cues.filter(({ at, to }) => to !== null && to === clique && at !== but) ?? [];
    return into
      .flatMap((cue) => (this.#sent.includes(cue) ? [] : (cue.at ?? [])))
      .sort((a, b) => a - b);
  }

  /** @param {number} end */
  #keep(end) {
    [this.#sent, this.#refusal] = [this.#sent.slice(0, end), null];
    this.onChange(false);
  }
}

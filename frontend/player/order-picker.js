/** Choosing the order by clicking nodes, with the cost of each shown beforehand. */

import { channel } from "../channel/channel.js";
import { button, html, set } from "../widgets/dom.js";
import { headedTable } from "./factor-table.js";
import { firstStep, stateAt } from "./frames.js";

const MOST_LISTED = 60;
const HEADS = ["Next", "Its variables", "Fill-in edges", "Multiplications", "Additions", "Cells"];

export class OrderPicker {
  /** @type {Question | undefined} */
  #question;
  /** @type {NextNode[]} */
  #choices = [];
  #order = html("output", { class: "words" });
  #takeBack = button("Take back", "undo", () => this.#keep(-1), { worded: true });
  #restart = button("Start over", "restart_alt", () => this.#keep(0), { worded: true });

  /** @param {import("./question-bar.js").Ask} ask */
  constructor(ask) {
    this.ask = ask;
    const play = () => ask({ changes: { mode: "watch" } }, 1);
    this.element = html(
      "div",
      { class: "row controls" },
      set(button("Play this order", "play_arrow", play, { worded: true }), { class: "primary" }),
      this.#takeBack,
      this.#restart,
      this.#order,
    );
  }

  /**
   * @param {FrameSequence} sequence
   * @param {Question} question
   * @returns {FrameState}
   */
  state(sequence, question) {
    const { done, choices } = sequence.picking ?? { done: 0, choices: [] };
    [this.#question, this.#choices] = [question, choices];
    const state = stateAt(sequence, firstStep(sequence) + done - 1);
    const picked = state.done.map(({ label }) => label);
    this.#order.textContent = done ? `Your order: ${picked.join(", ")}` : "";
    this.#takeBack.disabled = this.#restart.disabled = !question.order.first.length;
    const [title, words] = choices.length
      ? [
          `Which node do you eliminate ${done ? "next" : "first"}?`,
          "Click one. Its label is the number of cells in the table that its step would build.",
        ]
      : ["Your order is complete", "Compare its cost with the others, or play it."];
    return {
      ...state,
      time: state.time + 0.5,
      frame: { ...state.frame, title, words, at: null, to: null, scope: [] },
      offers: new Map(choices.map(({ node, cost }) => [node, cost[2]])),
      aside: choices.length ? this.#list(choices) : undefined,
    };
  }

  /**
   * Returns whether the click was a pick.
   * @param {ClickTarget} target
   */
  choose({ box }) {
    const chosen = this.#choices.find(({ node }) => node === box?.name);
    if (chosen) pick(chosen.node);
    return Boolean(chosen);
  }

  /** @param {number} end */
  #keep(end) {
    const order = this.#question?.order;
    if (order) this.ask({ changes: { order: { ...order, first: order.first.slice(0, end) } } });
  }

  /** @param {NextNode[]} choices */
  #list(choices) {
    const rows = choices
      .slice(0, MOST_LISTED)
      .map(({ node, scope, fill, cost }) =>
        html(
          "tr",
          { "data-scope": JSON.stringify(scope), "data-variable": node, click: () => pick(node) },
          html(
            "th",
            { scope: "row" },
            html("button", { type: "button", "aria-label": `Eliminate ${node}` }, node),
          ),
          ...[scope.join(", "), String(fill), ...cost].map((text) => html("td", {}, text)),
        ),
      );
    const table = set(headedTable(HEADS, rows), { class: "candidates" });
    const rest = choices.length - rows.length;
    const caption = `The ${rows.length} cheapest nodes. Click the other ${rest} in the graph.`;
    if (rest) table.createCaption().append(caption);
    return table;
  }
}

/** @param {string} node */
const pick = (node) => channel.post({ kind: "PickNext", node });

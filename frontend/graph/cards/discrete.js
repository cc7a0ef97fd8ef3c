/** One node's card: its name, and a bar for each state. Far out it is a plain oval. */

import { set, svg } from "../../widgets/dom.js";
import { fitted } from "../../widgets/text.js";
import { rectangle } from "../geometry.js";

/**
 * @typedef {object} CardContent
 * @property {number[] | undefined} belief
 * @property {string[] | undefined} percentages the belief as text
 * @property {number[] | undefined} before the belief before the evidence last changed
 * @property {EvidenceChip | undefined} finding
 * @property {string | undefined} starred its state in the explanation on show
 * @property {boolean} clashes
 * @property {boolean} hasDrafts
 * @property {boolean} provisional whether its belief depends on rows never filled in
 */

export class Card {
  #shown = "";
  /** @type {(() => void) | undefined} what the rows are to show once the card is in view */
  #waiting;

  /**
   * @param {DrawnNode} node
   * @param {CardMetrics} metrics
   */
  constructor(node, metrics) {
    const { header, row, inset, padding, radius } = metrics;
    const box = rectangle(node);
    const { x, y, width, height } = box;
    this.node = node;
    this.signature = Card.signatureOf(node);
    this.rows = node.states.map(
      (state, at) => new Row(node, state, y + header + at * row, metrics),
    );
    this.mark = svg("text", { class: "mark", x: -x - 7, y: y + header / 2, "aria-hidden": "true" });
    this.tip = svg("title");
    const name = { room: width - metrics.besideName, size: metrics.nameSize, weight: 600 };
    const farName = { room: width - 12, size: 30, weight: 600, least: 14 };
    this.element = svg(
      "g",
      {
        class: "card away",
        style: node.colour && `--tint: ${node.colour}`,
        "data-node": node.name,
        role: "group",
        tabindex: -1,
      },
      this.tip,
      svg("rect", { class: "rim", ...rectangle(node, 9), rx: 14 }),
      svg(
        "g",
        { class: "near" },
        svg("rect", { class: "body", ...box, rx: radius }),
        node.colour &&
          svg("rect", {
            class: "band",
            x: x + 1,
            y: y + 1,
            width: width - 2,
            height: header - 2,
            rx: radius - 1,
          }),
        fitted(node.title, name, { class: "name", x: x + inset + padding, y: y + header / 2 + 1 }),
        this.mark,
        ...this.rows.map(({ element }) => element),
      ),
      svg(
        "g",
        { class: "far", "aria-hidden": "true" },
        svg("ellipse", { class: "body", rx: width / 2, ry: height / 2 }),
        fitted(node.name, farName, {}),
      ),
      svg(
        "g",
        { class: "port", transform: `translate(0 ${height / 2 + 8})` },
        svg("title", {}, "Drag to draw an arrow"),
        svg("circle", { r: 9 }),
        svg("path", { d: "M0-5V5M-4 1l4 4 4-4" }),
      ),
    );
  }

  /**
   * What must stay the same for a card to be reused.
   * @param {DrawnNode} node
   */
  static signatureOf({ title, states, size, colour }) {
    return JSON.stringify([title, states, size, colour]);
  }

  /** @param {DrawnNode} node */
  place(node) {
    this.node = node;
    set(this.element, { transform: `translate(${node.position})` });
  }

  /** @param {boolean} away */
  setAway(away) {
    this.element.classList.toggle("away", away);
    if (away) return;
    this.#waiting?.();
    this.#waiting = undefined;
  }

  /** @param {boolean} selected */
  select(selected) {
    if (this.element.classList.contains("selected") === selected) return;
    this.element.classList.toggle("selected", selected);
    for (const { element } of this.rows) set(element, { tabindex: selected ? 0 : -1 });
  }

  /** @param {CardContent} content */
  show(content) {
    const { title, note, unfilled, states } = this.node;
    const signature = JSON.stringify([content, note, unfilled]);
    if (signature === this.#shown) return;
    this.#shown = signature;
    const { belief, percentages, before, finding, starred, clashes, hasDrafts, provisional } =
      content;
    const [mark, words] = clashes
      ? ["⚠", "Its evidence is impossible, alone or together with other evidence."]
      : finding?.kind === "done"
        ? ["do", "It is set by an intervention, so the arrows into it are cut."]
        : hasDrafts
          ? ["✎", "Its table has draft rows."]
          : unfilled
            ? ["○", "Its table has rows that are not filled in."]
            : ["", provisional ? "Its belief depends on rows that are not filled in." : ""];
    const tip = [title, note, words].filter(Boolean).join("\n");
    if (this.tip.textContent !== tip) {
      this.tip.textContent = tip;
      this.mark.textContent = mark;
      set(this.element, { "aria-label": `${title}. ${words}`.trim() });
    }
    const observed = finding?.state;
    this.element.classList.toggle("observed", finding !== undefined);
    set(this.element, { "data-finding": finding?.kind, "data-provisional": provisional });
    this.element.classList.toggle("clash", clashes);
    for (const [at, row] of this.rows.entries())
      set(row.element, { "data-probability": belief?.[at] });
    this.#waiting = () =>
      this.rows.forEach((row, at) => {
        row.show(
          belief?.[at],
          percentages ? `${percentages[at]}${provisional ? "?" : ""}` : "–",
          before?.[at],
          states[at] === observed,
          finding?.out?.includes(states[at]) ? "out" : states[at] === starred && "starred",
        );
      });
    this.setAway(this.element.classList.contains("away"));
  }
}

class Row {
  /**
   * @param {DrawnNode} node
   * @param {string} state
   * @param {number} top
   * @param {CardMetrics} metrics
   */
  constructor(node, state, top, { row: height, inset, padding, stateSize: size, besideState }) {
    const width = node.size[0] - 2 * inset;
    const middle = height / 2;
    this.width = width;
    this.middle = middle;
    /** @type {SVGTextElement | undefined} made when it is first needed */
    this.star = undefined;
    this.label = `${node.name} = ${state}`;
    this.bar = svg("rect", { class: "bar", y: 1, width: 0, height: height - 2, rx: 2 });
    this.tick = svg("path", { class: "tick" });
    this.tickPath = `${height}h-3.5l3.5-4.5 3.5 4.5z`;
    this.value = svg("text", { class: "value", x: width - padding, y: middle, "font-size": size });
    this.element = svg(
      "g",
      {
        class: "state",
        "data-state": state,
        role: "checkbox",
        tabindex: -1,
        transform: `translate(${-width / 2} ${top})`,
      },
      svg("rect", { class: "track", y: 1, width, height: height - 2, rx: 2 }),
      this.bar,
      this.tick,
      fitted(state, { room: node.size[0] - besideState, size }, { x: padding, y: middle }),
      this.value,
    );
  }

  /**
   * @param {number | undefined} probability
   * @param {string} text
   * @param {number | undefined} before
   * @param {boolean} observed
   * @param {"out" | "starred" | false} role
   */
  show(probability, text, before, observed, role) {
    set(this.element, {
      "aria-checked": String(observed),
      "aria-label": `${this.label}, ${text}${role ? { out: ", ruled out", starred: ", in the explanation" }[role] : ""}`,
      "data-role": role,
    });
    const shown = observed
      ? `✓ ${text === "100%" ? text : ""}`.trim()
      : role === "out"
        ? "✕"
        : text;
    if (this.value.textContent !== shown) this.value.textContent = shown;
    if (role === "starred")
      this.star ??= this.element.appendChild(
        svg("text", { class: "star", x: -13, y: this.middle }, "★"),
      );
    set(this.bar, { width: ((probability ?? 0) * this.width).toFixed(1) });
    const moved = before !== undefined && Math.abs(before - (probability ?? before)) > 0.002;
    set(this.tick, { d: moved && `M${(before * this.width).toFixed(1)} ${this.tickPath}` });
  }
}

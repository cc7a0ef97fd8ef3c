/** What the editor shows: the server's drawing, with the unanswered edits applied to it. */

import { channel } from "../channel/channel.js";
import { boundsOf, touches } from "../graph/geometry.js";

/** @typedef {DrawnNode & {index: number}} EditorNode `index` is its place in the server's beliefs */

/** @type {Point} */
const NEW_SIZE = [132, 70];

const card = /** @type {CardMetrics} */ ({});
const EMPTY = { card, nodes: [], arrows: [], bends: [], undecided: [], plates: [], texts: [] };

export class EditorState extends EventTarget {
  /** @type {Map<string, EditorNode>} */
  nodes = new Map();
  /** @type {NetworkDrawing} */
  drawing = EMPTY;
  /** @type {Arrow[]} */
  arrows = [];
  /** @type {Set<string>} */
  selected = new Set();
  /** @type {Arrow | null} */
  selectedArrow = null;

  /**
   * @param {NetworkDrawing} drawing
   * @param {string[]} selected
   */
  update(drawing, selected) {
    if (channel.pending.every(({ kind }) => kind === "Advance")) this.selected = new Set(selected);
    if (drawing !== this.drawing || this.#optimistic) {
      this.drawing = drawing;
      this.rebuild();
    }
    this.dispatchEvent(new Event("select"));
  }

  /** Whether the nodes include edits that the server may yet refuse. */
  #optimistic = false;

  /**
   * Send an edit, and show its result at once if the browser can predict it.
   * @param {ChannelEvent} event
   */
  post(event) {
    channel.post(event);
    if (["AddNode", "RenameNode", "Move"].includes(event.kind)) this.rebuild();
  }

  rebuild() {
    this.nodes = new Map(this.drawing.nodes.map((node, index) => [node.name, { ...node, index }]));
    this.arrows = this.drawing.arrows;
    this.#optimistic = channel.pending.length > 0;
    for (const event of channel.pending) this.#applyPending(event);
    this.selected = new Set([...this.selected].filter((name) => this.nodes.has(name)));
    const [tail, head] = this.selectedArrow ?? [];
    this.selectedArrow =
      this.arrows.find((arrow) => arrow[0] === tail && arrow[1] === head) ?? null;
    this.dispatchEvent(new Event("draw"));
  }

  /** @param {ChannelEvent} event */
  #applyPending(event) {
    if (event.kind === "AddNode") {
      const { name, position } = event;
      const blank = {
        note: "",
        colour: "",
        states: ["yes", "no"],
        unfilled: 1,
        size: NEW_SIZE,
        index: -1,
      };
      this.nodes.set(name, { ...blank, name, title: name, position });
    } else if (event.kind === "RenameNode") {
      const { name, node: old } = event;
      const renamed = this.nodes.get(old);
      if (!renamed) return;
      this.nodes.delete(old);
      this.nodes.set(name, { ...renamed, name, title: name });
      this.arrows = this.arrows.map(([a, b]) => [a === old ? name : a, b === old ? name : b]);
    } else if (event.kind === "Move") {
      for (const [moved, to] of Object.entries(event.positions)) {
        const node = this.nodes.get(moved);
        if (node) node.position = to;
      }
    }
  }

  /**
   * @param {Iterable<string>} names
   * @param {Arrow | null} arrow
   */
  select(names, arrow = null) {
    const chosen = new Set(names);
    const same =
      chosen.size === this.selected.size && [...chosen].every((n) => this.selected.has(n));
    [this.selected, this.selectedArrow] = [chosen, arrow];
    if (!same) channel.post({ kind: "Select", nodes: [...chosen] });
    this.dispatchEvent(new Event("select"));
  }

  /** Select the next arrow of the one selected node, or else of the whole network. */
  selectNextArrow() {
    const name = this.single?.name;
    const arrows = this.arrows.filter((arrow) => name === undefined || arrow.includes(name));
    const current = this.selectedArrow ? arrows.indexOf(this.selectedArrow) : -1;
    this.select(this.selected, arrows[(current + 1) % arrows.length]);
  }

  get selection() {
    return [...this.selected].flatMap((name) => this.nodes.get(name) ?? []);
  }

  /** The selected node, if there is exactly one. */
  get single() {
    return this.selected.size === 1 ? this.selection[0] : undefined;
  }

  freeName() {
    let number = this.nodes.size + 1;
    while (this.nodes.has(`Node ${number}`)) number++;
    return `Node ${number}`;
  }

  /**
   * A place near a point where a box of this size covers no card. The search follows a spiral.
   * @param {Point} point
   * @param {Point} size
   * @returns {Point}
   */
  freePlace([x, y], size = NEW_SIZE) {
    const nodes = [...this.nodes.values()];
    for (let turn = 0; turn < 2000; turn++) {
      const [radius, angle] = [45 * Math.sqrt(turn), 2.4 * turn];
      /** @type {Point} */
      const position = [
        Math.round(x + radius * Math.cos(angle)),
        Math.round(y + radius * Math.sin(angle)),
      ];
      const wanted = boundsOf([{ position, size: [size[0] + 70, size[1] + 70] }]);
      if (!nodes.some((node) => touches(node, wanted))) return position;
    }
    return [x, y];
  }
}

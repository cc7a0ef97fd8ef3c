/** A student's answer: the order, a form for each step, and the marks that it was last given. */

import { button, html, icon, set } from "../dom.js";
import { link } from "../link/link.js";
import { listen } from "../listen.js";
import { statusLight } from "../status.js";
import { Step } from "./step.js";

const PAUSE_MS = 400;

/** @type {(node: string | null, variables?: string[]) => Attempt} */
const blank = (node, variables = []) => ({
  node,
  tables: [],
  messages: [],
  variables,
  numbers: [],
});

export class Answer {
  /** @type {Givens | undefined} */
  #givens;
  /** @type {string[]} */
  #targets = [];
  /** @type {Attempt[]} the last one normalises */
  #attempts = [];
  /** @type {Map<string | null, Mark>} by the step's node */
  #marks = new Map();
  /** @type {Map<string, string[]>} numbers typed for other variables, in case they come back */
  #typed = new Map();
  /** @type {Step[]} */
  #steps = [];
  #timer = 0;
  #order = html("div", { class: "row choices order", role: "group", "aria-label": "Your order" });
  #list = html("ol");
  #summary = html("p", { class: "summary", role: "status" });
  element = html(
    "section",
    { class: "answer-sheet", "aria-label": "Your answer" },
    this.#order,
    this.#list,
    html(
      "footer",
      { class: "row" },
      set(
        button("Check", "fact_check", () => this.send({ kind: "CheckHomework" }), { worded: true }),
        { class: "primary" },
      ),
      this.#summary,
      statusLight(),
    ),
  );

  constructor() {
    this.#list.addEventListener("focusout", () => this.#timer && this.#save());
    listen(
      this.element,
      link,
      "delivery",
      ({ detail }) => detail.kind === "marks" && this.#mark(detail.marks),
    );
  }

  /**
   * @param {Givens} givens
   * @param {HomeworkScene} scene
   */
  update(givens, { attempts, question: { targets } }) {
    const fresh = givens !== this.#givens;
    if (!fresh && (this.#timer || link.awaits("WriteHomework"))) return;
    const last = attempts.find(({ node }) => node === null) ?? blank(null, targets);
    const fits = String(last.variables) === String(targets);
    const steps = [
      ...attempts.filter(({ node }) => node !== null),
      fits ? last : { ...last, variables: targets, numbers: [] },
    ];
    if (!fresh && JSON.stringify(steps) === JSON.stringify(this.#attempts)) return;
    [this.#givens, this.#targets, this.#attempts] = [givens, targets, steps];
    this.#marks.clear();
    this.#typed.clear();
    this.#summary.textContent = "";
    this.#draw();
  }

  /**
   * Send an event, after any numbers that are still waiting.
   * @param {LinkEvent} event
   */
  send(event) {
    if (this.#timer || event.kind === "CheckHomework") this.#save();
    link.post(event);
  }

  #save() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    link.post({ kind: "WriteHomework", attempts: this.#attempts });
  }

  /** @param {Attempt[]} attempts */
  #write(attempts, typed = false) {
    this.#attempts = attempts;
    this.element.classList.add("outdated");
    clearTimeout(this.#timer);
    if (typed) this.#timer = setTimeout(() => this.#save(), PAUSE_MS);
    else {
      this.#save();
      this.#draw();
    }
  }

  /**
   * @param {number} at
   * @param {Partial<Attempt>} changes
   * @param {boolean} [typed]
   */
  #change(at, changes, typed) {
    const [before, after] = [this.#attempts[at], { ...this.#attempts[at], ...changes }];
    if (changes.variables) {
      this.#typed.set(JSON.stringify([before.node, before.variables]), before.numbers);
      after.numbers = this.#typed.get(JSON.stringify([after.node, after.variables])) ?? [];
    }
    this.#write(this.#attempts.with(at, after), typed);
  }

  #draw() {
    const givens = this.#givens;
    if (!givens) return;
    const focused = this.element.querySelector(":focus")?.getAttribute("data-key");
    this.#steps = this.#attempts.map(
      (_, at) =>
        new Step(this.#attempts, at, givens, (changes, typed) => this.#change(at, changes, typed)),
    );
    const scrolled = this.#list.scrollTop;
    this.#list.replaceChildren(...this.#steps.map(({ element }) => element));
    this.#list.scrollTop = scrolled;
    this.#order.replaceChildren(...this.#orderButtons(givens));
    this.#showMarks();
    for (const each of this.element.querySelectorAll("button, input")) {
      if (each instanceof HTMLElement && focused && each.dataset.key === focused)
        each.focus({ preventScroll: true });
    }
  }

  /** @param {Givens} givens */
  #orderButtons({ nodes }) {
    const order = this.#attempts.flatMap(({ node }) => node ?? []);
    const waiting = nodes
      .map(({ name }) => name)
      .filter((name) => !order.includes(name) && !this.#targets.includes(name));
    /** @type {(name: string, label: string, symbol: string, attempts: () => Attempt[]) => HTMLElement} */
    const chip = (name, label, symbol, attempts) =>
      html(
        "button",
        {
          type: "button",
          class: symbol === "add" ? "outlined" : "outlined placed",
          "aria-label": label,
          title: label,
          "data-key": `order ${name}`,
          click: () => this.#write(attempts()),
        },
        name,
        icon(symbol),
      );
    /** @param {string} name */
    const without = (name) =>
      this.#attempts
        .filter(({ node }) => node !== name)
        .map((each) => ({ ...each, messages: each.messages.filter((from) => from !== name) }));
    const prompt = order.length
      ? "then"
      : "Click the nodes in the order in which you eliminate them:";
    return [
      html("h3", {}, "Your order"),
      ...order.map((name) =>
        chip(name, `Take ${name} out of the order`, "close", () => without(name)),
      ),
      html("span", { class: "note" }, waiting.length ? prompt : ""),
      ...waiting.map((name) =>
        chip(name, `Eliminate ${name} next`, "add", () =>
          this.#attempts.toSpliced(-1, 0, blank(name)),
        ),
      ),
    ];
  }

  /** @param {Mark[]} marks */
  #mark(marks) {
    if (this.#timer || link.awaits("WriteHomework")) return; // they are for an older answer
    this.#marks = new Map(this.#attempts.map(({ node }, at) => [node, marks[at]]));
    this.element.classList.remove("outdated");
    this.#showMarks();
    const wrong = marks.findIndex(({ slip }) => slip);
    const open = marks.findIndex(({ done }) => !done);
    const last = marks.length - 1;
    const step = (/** @type {number} */ at) => (at === last ? "the last step" : `step ${at + 1}`);
    const later = wrong < last ? " Later steps are judged on your own numbers." : "";
    const sound = open < 0 ? "Every step is right." : `No slip so far. Now fill in ${step(open)}.`;
    this.#summary.textContent = wrong < 0 ? sound : `The first slip is in ${step(wrong)}.${later}`;
    this.#steps[wrong >= 0 ? wrong : open]?.element.scrollIntoView({ block: "nearest" });
  }

  #showMarks() {
    for (const [at, step] of this.#steps.entries())
      step.show(this.#marks.get(this.#attempts[at].node));
  }
}

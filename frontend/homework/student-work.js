/** A student's work: the steps on show, and those set aside in case the student comes back. */

/** @type {(node: string | null, variables?: string[]) => Attempt} */
const blank = (node, variables = []) => ({
  node,
  tables: [],
  messages: [],
  variables,
  numbers: [],
  aside: false,
});

/** @param {Attempt} attempt */
const hasNumbers = ({ numbers }) => numbers.some((text) => text.trim());

/** @type {(a: Attempt, b: Attempt) => boolean} whether the numbers of one fit the other */
const sameTable = (a, b) =>
  a.node === b.node && JSON.stringify(a.variables) === JSON.stringify(b.variables);

export class StudentWork {
  /**
   * @param {Attempt[]} steps the last one normalises
   * @param {Attempt[]} aside oldest first
   */
  constructor(steps = [], aside = []) {
    this.steps = steps;
    this.aside = aside;
  }

  /**
   * A document's homework, with the last step that belongs to these targets.
   * @param {Attempt[]} attempts
   * @param {string[]} targets
   */
  static of(attempts, targets) {
    const shown = attempts.filter(({ aside }) => !aside);
    const last = shown.find(({ node }) => node === null) ?? blank(null, targets);
    const steps = [...shown.filter(({ node }) => node !== null), last];
    const work = new StudentWork(
      steps,
      attempts.filter(({ aside }) => aside),
    );
    const wanted = { ...last, variables: targets, numbers: [] };
    if (sameTable(last, wanted)) return work;
    return work.#exchange(steps.length - 1, work.#kept(wanted) ?? wanted);
  }

  /** As the document holds them. */
  get attempts() {
    return [...this.steps, ...this.aside];
  }

  /** The nodes in the order of their steps. */
  get order() {
    return this.steps.flatMap(({ node }) => node ?? []);
  }

  /**
   * @param {number} at
   * @param {Partial<Attempt>} changes
   */
  change(at, changes) {
    const step = { ...this.steps[at], ...changes };
    if (!changes.variables) return new StudentWork(this.steps.with(at, step), this.aside);
    return this.#exchange(at, { ...step, numbers: this.#kept(step)?.numbers ?? [] });
  }

  /** @param {string} node */
  eliminateNext(node) {
    const kept = this.aside.findLast((each) => each.node === node);
    return new StudentWork(
      this.steps.toSpliced(-1, 0, kept ? { ...kept, aside: false } : blank(node)),
      this.aside.filter((each) => each !== kept),
    );
  }

  /** @param {string} node */
  takeOut(node) {
    const begun = this.steps.filter(
      (step) =>
        step.node === node &&
        (hasNumbers(step) || step.tables.length || step.messages.length || step.variables.length),
    );
    return new StudentWork(
      this.steps.filter((step) => step.node !== node),
      [...this.aside, ...begun.map((step) => ({ ...step, aside: true }))],
    );
  }

  /** A message that says which work is set aside, and how to get it back. */
  get keptInWords() {
    const asked = this.aside.flatMap(({ node, variables }) =>
      node === null && variables.length ? variables.join(" and ") : [],
    );
    const waiting = this.aside.flatMap(({ node }) =>
      node === null || this.order.includes(node) ? [] : node,
    );
    return [
      ...asked.map(
        (names) => `Your answer about ${names} is kept. Ask the same query again to see it.`,
      ),
      ...[...new Set(waiting)].map(
        (name) => `Your step for ${name} is kept: put it back in the order to see it.`,
      ),
    ].join(" ");
  }

  /** @param {Attempt} step */
  #kept(step) {
    return this.aside.findLast((each) => sameTable(each, step));
  }

  /**
   * Replace a step with one over other variables, and set the old step's numbers aside.
   * @param {number} at
   * @param {Attempt} step
   */
  #exchange(at, step) {
    const old = this.steps[at];
    const aside = this.aside.filter((each) => !sameTable(each, step));
    if (hasNumbers(old)) aside.push({ ...old, aside: true });
    return new StudentWork(this.steps.with(at, { ...step, aside: false }), aside);
  }
}

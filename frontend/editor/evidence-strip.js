/** The strip under the canvas: the evidence, its probability, and a hint or a warning. */

import { channel } from "../channel/channel.js";
import { findingChip } from "../widgets/chip.js";
import { Controls } from "../widgets/controls.js";
import { button, html, set } from "../widgets/dom.js";
import { statusLight } from "../widgets/status.js";

export class EvidenceStrip {
  #findings = html("div", { class: "findings", role: "group", "aria-label": "Evidence" });
  #total = html("span", { class: "total" });
  #clear = button("Clear evidence", "backspace", () => channel.post({ kind: "Withdraw" }), {
    worded: true,
  });
  #line = html("p", { role: "status" });
  #unfilled = html("p", { class: "caveat", role: "note" });
  #shown = "";
  /** Controls that depend on the beliefs, such as the offer to estimate them. */
  offer = new Controls();
  element = html(
    "footer",
    { class: "strip" },
    html("div", { class: "row" }, this.#findings, this.#total, this.#clear),
    this.offer.element,
    this.#unfilled,
    html("div", { class: "row" }, this.#line, statusLight()),
  );

  /**
   * @param {EvidenceSummary} evidence
   * @param {string} help shown when there is nothing to warn of
   */
  update(evidence, help) {
    const signature = JSON.stringify([evidence, help]);
    if (signature === this.#shown) return;
    this.#shown = signature;
    const { findings, clash, probability, problem, caveat, unfilled = "" } = evidence;
    const chips = findings.map((each) =>
      findingChip(each, clash, () => channel.post({ kind: "Withdraw", nodes: [each.node] })),
    );
    this.#findings.replaceChildren(...(chips.length ? chips : ["No evidence"]));
    this.#findings.querySelector(".clash")?.scrollIntoView({ block: "nearest" });
    this.#total.textContent = findings.length && probability ? `P(evidence) = ${probability}` : "";
    this.#clear.hidden = !findings.length;
    set(this.#unfilled, { hidden: !unfilled }).textContent = unfilled;
    set(this.#line, { class: problem ? "problem" : caveat ? "caveat" : "help" });
    this.#line.textContent = `${problem} ${caveat}`.trim() || help;
  }
}

/** The box in which a node's likelihood is typed. */

import { askInDialog } from "../widgets/dialog.js";
import { html } from "../widgets/dom.js";

const WORDS =
  "For each state: how likely is what you saw, if that state is the true one? Only the ratios " +
  "matter, so 4 and 1 say the same as 1 and 0.25, and are kept as that.";

/**
 * @param {import("./editor.js").Editor} editor
 * @param {DrawnNode} node
 * @param {string} clicked the state to start at
 * @param {Finding | undefined} finding
 */
export function askForLikelihood({ element, commands }, { name, states }, clicked, finding) {
  const weights = new Map(finding?.weights);
  const boxes = states.map((state) =>
    html("input", { value: weights.get(state) ?? Number(!finding?.out?.includes(state)) }),
  );
  const rows = states.map((state, at) =>
    html("label", { class: "row weight" }, html("span", { class: "words" }, state), boxes[at]),
  );
  askInDialog(element, `Likelihood for ${name}`, "Use it", [html("p", {}, WORDS), ...rows], () => {
    const texts = Object.fromEntries(states.map((state, at) => [state, boxes[at].value]));
    commands.edit({ kind: "Weigh", node: name, texts });
  });
  boxes[states.indexOf(clicked)].select();
}

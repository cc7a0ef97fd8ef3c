/** The frames of a script that is simply watched. */

/** @param {Script} script */
export const firstStep = ({ cues, cost }) => cues.length - cost.steps.length;

/**
 * @param {Script} script
 * @param {number} index
 * @returns {Frame}
 */
export function frameAt(script, index) {
  const cue = script.cues[index];
  const done = script.cues.slice(firstStep(script), index + 1);
  return { cue, time: index, lines: script.lines.slice(...cue.lines), done };
}

/**
 * The frame of a moment. A step past the end is the last one, and an unknown moment the first.
 * @param {Script} script
 * @param {Moment} moment
 */
export function indexOf(script, moment) {
  if (typeof moment === "number")
    return Math.min(firstStep(script) + moment, script.cues.length) - 1;
  return Math.max(
    script.cues.findIndex((cue) => cue.moment === moment),
    0,
  );
}

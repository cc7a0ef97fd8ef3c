/** A chart's axis: its range, its ticks, and where a value falls on it. */

/** @typedef {{low: number, high: number, ticks: number[], fraction: (value: number) => number}} Scale */

/**
 * The scale of an axis that must show these values, with at most `most` ticks.
 * @param {ChartAxis} axis
 * @param {number[]} values
 * @param {number} most
 * @returns {Scale}
 */
export function scaleOf({ range, scale }, values, most) {
  const log = scale === "log";
  let [low, high] = range ?? extent(log ? values.filter((value) => value > 0) : values);
  if (low === high) [low, high] = log ? [low / 2, high] : [low - 1, high + 1];
  const warp = log ? Math.log : Number;
  return {
    low,
    high,
    ticks: log ? decades(low, high) : evenTicks(low, high, most, scale === "whole" ? 1 : 0),
    fraction: (value) => (warp(value) - warp(low)) / (warp(high) - warp(low)),
  };
}

/** @param {number[]} values */
const extent = (values) =>
  values.length
    ? [values.reduce((a, b) => Math.min(a, b)), values.reduce((a, b) => Math.max(a, b))]
    : [1, 1];

/** @type {(low: number, high: number) => number[]} */
const decades = (low, high) =>
  Array.from({ length: 10 }, (_, power) => 10 ** power).filter((at) => at >= low && at <= high);

/**
 * The multiples of 1, 2 or 5 times a power of ten.
 * @type {(low: number, high: number, most: number, leastStep: number) => number[]}
 */
function evenTicks(low, high, most, leastStep) {
  const rough = Math.max((high - low) / most, leastStep);
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((each) => each * power >= rough) ?? 10);
  const first = Math.ceil(low / step - 1e-9);
  return Array.from({ length: Math.floor(high / step + 1e-9) - first + 1 }, (_, at) =>
    Number(((first + at) * step).toPrecision(12)),
  );
}

/** Estimates against the work done, on a log scale, with their bands and the exact answer. */

import { html, set, svg } from "../widgets/dom.js";

const MARGIN = { left: 52, right: 30, top: 8, bottom: 38 };

/**
 * A point is the work, the estimate and, for a sampler, the ends of its interval.
 * @typedef {{name: string, style: number, points: number[][]}} Series
 * @param {{label: string, across: string, exact: number | null, series: Series[], stages: number[]}} part
 * @returns {import("./blocks.js").Block}
 */
export function chart({ label, across, exact, series, stages }) {
  const surface = svg("svg", { role: "img", "aria-label": `${label} against the work done` });
  const keys = [...series, ...(exact === null ? [] : [{ name: "Exact", style: "exact" }])].map(
    ({ name, style }) =>
      html(
        "span",
        {},
        svg("svg", { class: `series-${style}` }, svg("path", { class: "curve", d: "M0 6H30" })),
        name,
      ),
  );
  const element = html(
    "div",
    { class: "chart" },
    html("div", { class: "key" }, html("b", {}, label), ...keys),
    html("div", {}, surface),
  );
  const most = Math.max(stages[stages.length - 1], 2);
  const all = series.flatMap(({ points }) => points);
  const least = Math.min(most / 2, ...all.map(([work]) => work));
  // A sampler's first wild estimates would flatten the rest, so they are left out of the range.
  const settled = series.flatMap(({ points }) =>
    points
      .slice(points[0]?.[2] === undefined ? 0 : points.length / 3)
      .flatMap((point) => point.slice(1)),
  );
  const [low, high] = range([...settled, ...(exact === null ? [] : [exact])]);
  let until = most;

  const draw = () => {
    const { clientWidth: width, clientHeight: height } = surface;
    if (!width) return;
    const [right, bottom] = [width - MARGIN.right, height - MARGIN.bottom];
    const x = (/** @type {number} */ work) =>
      MARGIN.left + ((right - MARGIN.left) * Math.log(work / least)) / Math.log(most / least);
    const y = (/** @type {number} */ p) =>
      bottom - ((bottom - MARGIN.top) * (p - low)) / (high - low);
    /** @type {(points: number[][], column: number) => string[]} */
    const along = (points, column) => points.map((point) => `${x(point[0])},${y(point[column])}`);
    const lines = series.map(({ style, points }) => {
      const shown = points.filter(([work]) => work <= until);
      const last = shown.at(-1);
      const band =
        last?.[2] === undefined ? [] : [...along(shown, 2), ...along(shown, 3).reverse()];
      // A method that has settled keeps its answer.
      const rest =
        last && last === points.at(-1) && !band.length ? along([[until, last[1]]], 1) : [];
      return svg(
        "g",
        { class: `series-${style}` },
        svg("polygon", { points: band.join(" ") }),
        svg("polyline", { class: "curve", points: [...along(shown, 1), ...rest].join(" ") }),
        last && svg("circle", { cx: x(last[0]), cy: y(last[1]), r: 4 }),
      );
    });
    const plot = svg(
      "svg",
      { y: MARGIN.top, height: Math.max(bottom - MARGIN.top, 0) },
      svg("g", { transform: `translate(0 ${-MARGIN.top})` }, ...lines),
    );
    const decades = Array.from({ length: 9 }, (_, power) => 10 ** power).filter(
      (work) => work >= least && work <= most,
    );
    surface.replaceChildren(
      ...ticks(low, high).flatMap((p) => [
        svg("path", { class: "grid", d: `M${MARGIN.left} ${y(p)}H${right}` }),
        svg("text", { x: MARGIN.left - 6, y: y(p) + 4, "text-anchor": "end" }, String(p)),
      ]),
      ...decades.flatMap((work) => [
        svg("path", { class: "grid", d: `M${x(work)} ${MARGIN.top}V${bottom}` }),
        svg("text", { x: x(work), y: bottom + 16 }, work.toLocaleString("en")),
      ]),
      svg("text", { x: width / 2, y: height - 4 }, across),
      plot,
    );
    if (exact !== null)
      set(surface, {}, [
        svg(
          "g",
          { class: "series-exact" },
          svg("path", { class: "curve", d: `M${MARGIN.left} ${y(exact)}H${right}` }),
        ),
      ]);
  };
  new ResizeObserver(draw).observe(element);
  return {
    element,
    showAt(slide) {
      until = stages[slide];
      draw();
    },
  };
}

/** @param {number[]} values */
function range(values) {
  if (!values.length) return [0, 1];
  const [low, high] = [Math.min(...values), Math.max(...values)];
  const pad = Math.max(0.15 * (high - low), 0.02 * high, 1e-6);
  return [Math.max(low - pad, -0.1 * pad), Math.min(high + pad, 1 + 0.1 * pad)];
}

/** @type {(low: number, high: number) => number[]} */
function ticks(low, high) {
  const power = 10 ** Math.floor(Math.log10((high - low) / 6));
  const step = power * ([1, 2, 5].find((each) => (high - low) / (each * power) <= 7) ?? 10);
  const first = Math.ceil(low / step);
  return Array.from({ length: Math.floor(high / step) - first + 1 }, (_, at) =>
    Number(((first + at) * step).toPrecision(6)),
  );
}

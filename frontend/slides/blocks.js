/** What a pane can hold. See bnviz/screens/widgets/slideshow.py. */

import { lineElement, reachable } from "../player/terms.js";
import { act } from "../widgets/control-kinds.js";
import { Controls } from "../widgets/controls.js";
import { html } from "../widgets/dom.js";
import { listingTable } from "../widgets/listing.js";
import { area } from "./area.js";
import { chart } from "./chart.js";

/** @typedef {{element: Element, showAt?: (slide: number) => void}} Block */
/** @typedef {{host: import("../widgets/controls.js").Host, seek: (slide: number) => void, symbols: FactorSymbol[]}} Owner */

/** @type {Record<string, (part: any, owner: Owner) => Block>} */
const KINDS = {
  area,
  chart,
  table,
  words: ({ text, tone }) => ({ element: html("p", { class: tone || false }, text) }),
  line: ({ line }, { symbols }) => ({ element: reachable(lineElement(line, symbols)) }),
  controls: ({ controls }, { host }) => new Controls(host).update(controls),
};

/** @type {(part: {kind: string}, owner: Owner) => Block} */
export const blockOf = (part, owner) => KINDS[part.kind](part, owner);

/**
 * @param {Listed & {wrap?: number, reveal?: boolean, tornado?: boolean, chart?: boolean}} part
 * @param {Owner} owner
 * @returns {Block}
 */
function table(part, { host, seek }) {
  const { rows, wrap, reveal } = part;
  const each = Math.ceil(rows.length / Math.ceil(rows.length / (wrap || rows.length))) || 1;
  /** @param {ListingRow} row */
  const click = ({ event, at }) =>
    event ? () => act(host, event) : at === undefined ? undefined : () => seek(at);
  const tables = Array.from({ length: Math.ceil(rows.length / each) }, (_, at) =>
    listingTable({ ...part, rows: rows.slice(at * each, (at + 1) * each) }, click),
  );
  const lines = tables.flatMap(({ tBodies }) => [...tBodies[0].rows]);
  return {
    element: html(
      "div",
      { class: `listing ${wrap ? "flow" : part.tornado || part.chart ? "plotted" : ""}` },
      ...tables,
    ),
    showAt(slide) {
      for (const [index, { at, since }] of rows.entries()) {
        if (at === undefined) continue;
        lines[index].ariaCurrent = (since ?? at) <= slide && slide <= at ? "true" : null;
        lines[index].classList.toggle("unfinished", Boolean(reveal) && slide < at);
        lines[index].classList.toggle("later", Boolean(reveal) && slide < (since ?? 0));
      }
    },
  };
}

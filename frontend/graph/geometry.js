/** Boxes, and the curves between them. */

/** @typedef {{left: number, top: number, right: number, bottom: number}} Bounds */
/** @typedef {[Point, Point, Point]} Curve its start, control point and end */

const BENDS = [0, 45, -45, 90, -90, 140, -140, 200, -200, 280, -280];
const SAMPLES = 24;
const ROUTED_UP_TO = 100; // boxes: among more, every curve is straight

/**
 * @param {Iterable<Box>} boxes
 * @returns {Bounds}
 */
export function boundsOf(boxes) {
  const all = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };
  for (const { position, size } of boxes) {
    all.left = Math.min(all.left, position[0] - size[0] / 2);
    all.right = Math.max(all.right, position[0] + size[0] / 2);
    all.top = Math.min(all.top, position[1] - size[1] / 2);
    all.bottom = Math.max(all.bottom, position[1] + size[1] / 2);
  }
  return all;
}

/**
 * @param {Box} box
 * @param {Bounds} bounds
 */
export const touches = ({ position: [x, y], size: [width, height] }, bounds) =>
  x + width / 2 >= bounds.left &&
  x - width / 2 <= bounds.right &&
  y + height / 2 >= bounds.top &&
  y - height / 2 <= bounds.bottom;

/**
 * The box nearest to a point. With a direction, only boxes that lie ahead count, and a step
 * sideways counts double.
 * @template {Box} T
 * @param {Iterable<T>} boxes
 * @param {Point} point
 * @param {Point} [direction] a unit vector
 */
export function nearest(boxes, [x, y], direction) {
  /** @param {Box} box */
  const distance = ({ position }) => {
    const [dx, dy] = [position[0] - x, position[1] - y];
    if (!direction) return Math.hypot(dx, dy);
    const ahead = dx * direction[0] + dy * direction[1];
    return ahead > 0 ? ahead + 2 * Math.abs(dx * direction[1] - dy * direction[0]) : Infinity;
  };
  const reachable = [...boxes].filter((box) => distance(box) < Infinity);
  return reachable.sort((a, b) => distance(a) - distance(b)).at(0);
}

/**
 * Where the line from a box's centre towards a point leaves the box, or the oval inside it.
 * @param {Box} box
 * @param {Point} towards
 * @param {boolean} oval
 * @returns {Point}
 */
function edge({ position: [x, y], size: [width, height] }, towards, oval) {
  const [dx, dy] = [towards[0] - x, towards[1] - y];
  const [across, down] = [Math.abs(dx) / (width / 2 + 1), Math.abs(dy) / (height / 2 + 1)];
  const reach = (oval ? Math.hypot(across, down) : Math.max(across, down)) || 1;
  return [x + dx / reach, y + dy / reach];
}

/**
 * @param {Curve} curve
 * @param {number} t from 0 at the start to 1 at the end
 * @returns {Point}
 */
export function along([start, control, end], t) {
  const [a, b, c] = [(1 - t) ** 2, 2 * t * (1 - t), t ** 2];
  return [a * start[0] + b * control[0] + c * end[0], a * start[1] + b * control[1] + c * end[1]];
}

/**
 * The least bent curve from edge to edge that passes behind the fewest other boxes.
 * @param {Box} from
 * @param {Box} to
 * @param {Box[]} obstacles
 * @param {boolean} oval
 * @returns {Curve}
 */
export function route(from, to, obstacles, oval = false) {
  const [[x1, y1], [x2, y2]] = [from.position, to.position];
  const length = Math.hypot(x2 - x1, y2 - y1) || 1;
  const [start, end] = [edge(from, to.position, oval), edge(to, from.position, oval)];
  /** @type {Point} */
  const middle = [(start[0] + end[0]) / 2, (start[1] + end[1]) / 2];
  /** @type {Curve} */
  let best = [start, middle, end];
  let fewest = Infinity;
  for (const bend of BENDS) {
    /** @type {Point} */
    const via = [middle[0] + (bend * (y1 - y2)) / length, middle[1] + (bend * (x2 - x1)) / length];
    /** @type {Curve} */
    const curve = bend ? [edge(from, via, oval), via, edge(to, via, oval)] : best;
    const hidden = obstacles.length > ROUTED_UP_TO ? 0 : hiddenSamples(curve, obstacles, from, to);
    // The samples of a bent curve lie further apart, so each stands for more of it.
    const cost = hidden * (1 + Math.abs(bend) / length) + Math.abs(bend) / 100;
    if (cost < fewest) [best, fewest] = [curve, cost];
    if (!hidden) break;
  }
  return best;
}

/**
 * @param {Curve} curve
 * @param {Box[]} obstacles
 * @param {Box[]} ends
 */
function hiddenSamples(curve, obstacles, ...ends) {
  let hidden = 0;
  for (let sample = 1; sample < SAMPLES && obstacles.length; sample++) {
    const [x, y] = along(curve, sample / SAMPLES);
    const spot = { left: x - 6, right: x + 6, top: y - 6, bottom: y + 6 };
    if (obstacles.some((box) => touches(box, spot) && !ends.includes(box))) hidden += 2;
  }
  return hidden;
}

/** @param {Curve} curve */
export const curvePath = ([start, control, end]) => `M${start}Q${control} ${end}`;

/**
 * A triangle whose tip lies on the curve at `t`.
 * @param {Curve} curve
 * @param {number} t
 */
export function headPath(curve, t = 1) {
  const [[x, y], [backX, backY]] = [along(curve, t), along(curve, t - 0.02)];
  const angle = Math.atan2(y - backY, x - backX);
  const corner = (/** @type {number} */ turn) => [
    x - 12 * Math.cos(angle + turn),
    y - 12 * Math.sin(angle + turn),
  ];
  return `M${x},${y}L${corner(0.42)}L${corner(-0.42)}Z`;
}

/** @param {Box} box */
export const rectangle = ({ size: [width, height] }, grow = 0) => ({
  x: -width / 2 - grow,
  y: -height / 2 - grow,
  width: width + 2 * grow,
  height: height + 2 * grow,
});

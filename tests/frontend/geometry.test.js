import assert from "node:assert/strict";
import { test } from "node:test";
import {
  along,
  boundsOf,
  curveBetween,
  headPath,
  nearest,
  touches,
} from "../../frontend/graph/geometry.js";

const box = (x, y) => ({ position: [x, y], size: [98, 38] });

test("the bounds of boxes reach to their outer edges", () => {
  const bounds = { left: -49, top: -119, right: 249, bottom: 19 };
  assert.deepEqual(boundsOf([box(0, 0), box(200, -100)]), bounds);
});

test("a box touches bounds up to its edge, on each side", () => {
  const bounds = boundsOf([box(0, 0)]);
  for (const side of [-1, 1]) {
    assert.ok(touches(box(98 * side, 38 * side), bounds));
    assert.ok(!touches(box(99 * side, 0), bounds) && !touches(box(0, 39 * side), bounds));
  }
});

test("a straight arrow runs from one pixel outside a box to one pixel outside the other", () => {
  assert.deepEqual(curveBetween(box(0, 0), box(300, 0)).flat(), [50, 0, 150, 0, 250, 0]);
  assert.deepEqual(curveBetween(box(0, 0), box(200, 200)).flat(), [20, 20, 100, 100, 180, 180]);
});

test("far out, an arrow ends on the oval", () => {
  const [[x, y]] = curveBetween(box(0, 0), box(200, 200), 0, true);
  assert.ok(Math.abs(Math.hypot(x / 50, y / 20) - 1) < 1e-12);
});

test("a bend moves the control point to the right of the direction of travel", () => {
  assert.deepEqual(curveBetween(box(0, 0), box(0, 400), 90)[1], [-90, 200]);
});

test("the middle of a curve lies halfway to its control point", () => {
  const [start, control, end] = [box(0, 0), box(50, 80), box(100, 0)].map((b) => b.position);
  assert.deepEqual(along([start, control, end], 0.5), [50, 40]);
});

test("an arrow between cards on top of each other is still a path", () => {
  assert.doesNotMatch(headPath(curveBetween(box(5, 5), box(5, 5), 45)), /NaN/);
});

test("an arrow key goes to the nearest box ahead, and prefers one in line", () => {
  const [behind, inLine, aside] = [box(-10, 0), box(150, 0), box(50, 60)];
  assert.equal(nearest([behind, aside, inLine], [0, 0], [1, 0]), inLine);
  assert.equal(nearest([behind, inLine], [0, 0], [0, 1]), undefined);
  assert.equal(nearest([inLine, behind, aside], [0, 0]), behind);
});

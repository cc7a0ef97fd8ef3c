import assert from "node:assert/strict";
import { test } from "node:test";
import { scaleOf } from "../../frontend/widgets/axes.js";

test("ticks are round numbers, and include both ends of a round range", () => {
  const { ticks, fraction } = scaleOf({ title: "", range: [0, 0.3] }, [], 3);
  assert.deepEqual(ticks, [0, 0.1, 0.2, 0.3]);
  assert.equal(fraction(0.15), 0.5);
});

test("an axis with no range fits its values, also below zero", () => {
  const { low, high, ticks } = scaleOf({ title: "" }, [-4310, -5120, -4480], 5);
  assert.deepEqual([low, high], [-5120, -4310]);
  assert.deepEqual(ticks, [-5000, -4800, -4600, -4400]);
});

test("an axis of whole numbers has no ticks between them", () => {
  assert.deepEqual(scaleOf({ title: "", scale: "whole" }, [1, 3], 10).ticks, [1, 2, 3]);
});

test("a log axis gives each power of ten the same room, and leaves out zero", () => {
  const { ticks, fraction } = scaleOf({ title: "", scale: "log" }, [0, 1, 100], 5);
  assert.deepEqual(ticks, [1, 10, 100]);
  assert.equal(fraction(10), 0.5);
});

test("one value, or none, still gives an axis with a length", () => {
  for (const scale of [undefined, "log"])
    for (const values of [[], [7]]) {
      const { low, high, fraction } = scaleOf({ title: "", scale }, values, 5);
      assert.deepEqual([fraction(low), fraction(high)], [0, 1]);
    }
});

const assert = require("node:assert/strict");
const { test } = require("node:test");
const load = require("./load");

const Mines = load(["replay/pointer"]);
const SAMPLES = [[100, 16, 32], [150, 48, 32], [150, 64, 32], [2150, 64, 96]];

test("a recorded pointer glides between samples that are close together", () => {
  assert.deepEqual(Mines.pointerAt(SAMPLES, 125), [2, 2]);
  assert.deepEqual(Mines.pointerAt(SAMPLES, 150), [2, 4]);
});

test("it rests through a long gap, and before and after the recording", () => {
  assert.deepEqual([0, 2050, 2100, 9000].map((ms) => Mines.pointerAt(SAMPLES, ms)), [[2, 1], [2, 4], [4, 4], [6, 4]]);
});

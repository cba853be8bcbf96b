const assert = require("node:assert/strict");
const { test } = require("node:test");

const { gap, ghostVerdict } = require("./load")(["game/figures", "ghosts/gap", "ghosts/verdict"]);

// Two cells at once, then one after 10, 20 and 30 seconds.
const STEPS = [0, 0, 10000, 20000, 30000];

test("whoever reaches a share before the ghost leads by the time that it still needs", () => {
  assert.equal(gap.leadMs(STEPS, 4, 5, 12000), 8000);
});

test("the two are level for as long as they hold the same share", () => {
  assert.deepEqual([10000, 15000, 20000].map((ms) => gap.leadMs(STEPS, 3, 5, ms)), [0, 0, 0]);
});

test("a deficit counts from when the ghost moved on, and grows after it has finished", () => {
  assert.deepEqual([12000, 50000].map((ms) => gap.leadMs(STEPS, 2, 5, ms)), [-2000, -40000]);
});

test("at the finish the gap is the difference of the two times", () => {
  assert.deepEqual([28500, 31000].map((ms) => gap.leadMs(STEPS, 5, 5, ms)), [1500, -1000]);
});

test("on a large board a step is several cells, and the last needs them all", () => {
  assert.deepEqual([999, 1000].map((opened) => gap.leadMs(STEPS, opened, 1000, 25000)), [0, 5000]);
});

test("the ghost's bar moves when the ghost did", () => {
  assert.deepEqual([0, 9999, 10000, 30000].map((ms) => gap.shareAt(STEPS, ms)), [0.4, 0.4, 0.6, 1]);
});

test("the gap is told in words, and never as a lead of nothing", () => {
  assert.deepEqual([1240, -50, 49, -99960].map(gap.words), ["1.2 s ahead", "0.1 s behind", "Level", "100 s behind"]);
});

test("clearing the board wins only if it was faster", () => {
  const ended = (status, ms, role = "player") => {
    const { title, sentence } = ghostVerdict({ status, role, elapsed_ms: ms, seats: [{ name: "bob" }] }, 30000);
    return `${title} / ${sentence}`;
  };

  assert.equal(ended("won", 28500), "You won! / You beat the ghost by 1.500 s.");
  assert.equal(ended("won", 28500, "spectator"), "The ghost lost / bob beat the ghost by 1.500 s.");
  assert.equal(ended("won", 30001), "The ghost won / The ghost beat you by 0.001 s.");
  assert.equal(ended("won", 30000), "A dead heat / The ghost took exactly as long.");
  assert.equal(ended("lost", 100), "The ghost won / The ghost cleared the board in 30.000 s.");
});

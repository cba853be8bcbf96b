const assert = require("node:assert/strict");
const { test } = require("node:test");

const { figures, furtherFigures } = require("./load")(["game/figures"]);

test("chording lifts efficiency past 100%", () => {
  assert.deepEqual(figures({ time_ms: 12500, bbbv: 30, solved_bbbv: 30, clicks: 24 }), {
    time: "12.500 s", bbbv: "30", speed: "2.40", clicks: "24", efficiency: "125%", estimate: null,
  });
});

test("a loss is measured by the 3BV it solved", () => {
  assert.deepEqual(figures({ time_ms: 4000, bbbv: 30, solved_bbbv: 10, clicks: 20 }), {
    time: "4.000 s", bbbv: "10 / 30", speed: "2.50", clicks: "20", efficiency: "50%", estimate: "12.0 s",
  });
});

test("a win in one click has no speed", () => {
  assert.equal(figures({ time_ms: 0, bbbv: 1, solved_bbbv: 1, clicks: 1 }).speed, null);
});

test("a sealed board has only a time and clicks", () => {
  assert.deepEqual(figures({ time_ms: 900, bbbv: null, solved_bbbv: null, clicks: 3 }), {
    time: "0.900 s", bbbv: null, speed: null, clicks: "3", efficiency: null, estimate: null,
  });
});

test("a count of none is shown, and one that is withheld or missing is not", () => {
  assert.deepEqual(furtherFigures({ opens: 3, flags: 0, zini: null, openings: 0, islands: 2 }), {
    opens: "3", flags: "0", chords: null, zini: null, openings: "0", islands: "2",
  });
});

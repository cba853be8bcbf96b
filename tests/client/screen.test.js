const assert = require("node:assert/strict");
const { test } = require("node:test");

const { roomFigures, sceneOf } = require("./load")(["rooms/figures", "screen/scene"]);

const EVENT = { title: "Cup", format: "series", status: "running", rounds: 3, rounds_counted: 1, next_at_ms: 30000, standings: [], entrants: 2 };
const LINE = { place: 1, player: "ada", name: "ada", points: 4 };
const CLOSED = { number: 7, mode: "race", is_over: true, has_result: true, leaders: [] };

function scene(state, now = 0) {
  const { name, caption, clock, count } = sceneOf({ label: "Expert", round: null, event: null, next_event: null, ...state }, now);
  return [name, caption, count || clock];
}

test("places past the tenth are written as people say them", () => {
  assert.deepEqual([1, 11, 12, 21, 22, 103, 111, 200].map(roomFigures.ordinal), ["1st", "11th", "12th", "21st", "22nd", "103rd", "111th", "200th"]);
});

test("a countdown rounds up, and has hours when it needs them", () => {
  assert.deepEqual([1, 59001, 3725000].map(roomFigures.countdown), ["0:01", "1:00", "1:02:05"]);
});

test("a round is counted down, and then raced, by the server's clock", () => {
  const round = { ...CLOSED, is_over: false, opens_at_ms: 3000, closes_at_ms: 63000, racers: 9, still_racing: 8 };

  assert.deepEqual(scene({ round, event: EVENT }, 500), ["countdown", "Round 2 of 3", "3"]);
  assert.deepEqual(scene({ round, event: EVENT }, 3000), ["table", "Round 2 of 3 · 8 still racing", "1:00"]);
});

test("a break has a clock unless the host holds it", () => {
  const event = { ...EVENT, standings: [LINE] };

  assert.deepEqual(scene({ round: CLOSED, event }), ["table", "Round 2 of 3 starts in", "0:30"]);
  assert.deepEqual(scene({ round: CLOSED, event: { ...event, is_held: true } }), ["table", "Round 2 of 3 waits for the host", ""]);
});

test("the podium stays until the next event is about to start", () => {
  const state = { round: CLOSED, event: { ...EVENT, status: "finished", standings: [LINE] }, next_event: { ...EVENT, status: "scheduled", next_at_ms: 60000 } };

  assert.equal(scene(state)[0], "podium");
  assert.deepEqual(scene(state, 50000), ["lounge", "Cup starts in", "0:10"]);
});

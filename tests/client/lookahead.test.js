const assert = require("node:assert/strict");
const { test } = require("node:test");

const load = require("./load");

const Mines = load(["board/cells", "game/rules", "game/prediction"]);
const STATE = { rows: 2, cols: 4, status: "playing", board: ["1###", "####"] };
const AHEAD = ["##10", "#110"];

function click(type, row, col) { return { type, row, col }; }

test("a click on a number sent ahead opens it, and an empty one its area", () => {
  assert.deepEqual(Mines.predict(STATE, [click("reveal", 1, 1)], AHEAD).board, ["1###", "#1##"]);
  assert.deepEqual(Mines.predict(STATE, [click("reveal", 0, 3)], AHEAD).board, ["1#10", "##10"]);
});

test("a flag stops an early flood, as it does the server's", () => {
  const view = Mines.predict(STATE, [click("flag", 1, 2), click("reveal", 0, 3)], AHEAD);
  assert.deepEqual(view.board, ["1#10", "##F0"]);
});

test("a chord shows what is known, and waits for the rest", () => {
  const view = Mines.predict(STATE, [click("flag", 0, 1), click("chord", 0, 0)], AHEAD);
  assert.deepEqual([view.board, view.early, view.waiting], [["1F##", "#1##"], [[1, 1]], [[1, 0]]]);
});

test("nothing is shown on a paused board, or on the next one", () => {
  const blank = ["####", "####"];
  const paused = { ...STATE, status: "paused", board: blank };
  assert.deepEqual(Mines.predict(STATE, [click("reveal", 1, 1), { type: "pause" }], AHEAD).board, blank);
  assert.deepEqual(Mines.predict(paused, [{ type: "resume" }, click("reveal", 1, 1)], AHEAD).board, blank);
  assert.deepEqual(Mines.predict(STATE, [{ type: "new" }, click("reveal", 1, 1)], AHEAD).board, blank);
});

/** A game with only the extension that asks. It answers pings with these round trips. */
function pinged(roundTrips, role = "player") {
  const game = Object.assign(Mines.createEvents(), { sent: [], pings: 0, state: () => ({ role }) });
  game.send = (message) => game.sent.push(message.type);
  game.ping = () => { game.pings += 1; };
  load.extension("game/lookahead", game);
  roundTrips.forEach((ms) => game.emit("latency", ms));
  return game;
}

test("a page that is near never asks, even after a slow ping now and then", () => {
  assert.deepEqual(pinged([2, 16, 300, 3, 300, 3]).sent, []);
});

test("a page that is far checks at once, and then asks once on each connection", () => {
  assert.equal(pinged([150]).pings, 1);
  const game = pinged([150, 25, 150]);
  assert.deepEqual(game.sent, ["lookahead"]);
  game.emit("connection", "online");
  assert.deepEqual(game.sent, ["lookahead", "lookahead"]);
});

test("a spectator never asks", () => {
  assert.deepEqual(pinged([150, 150], "spectator").sent, []);
});

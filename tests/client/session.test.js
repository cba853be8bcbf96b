const assert = require("node:assert/strict");
const { test } = require("node:test");

const Mines = require("./load")(["board/cells", "game/rules", "game/prediction", "game/session"]);

function snapshot(game, fields) {
  return {
    type: "snapshot", game, url: `/games/${game}/`, socket: `/ws/${game}`, seq: 1, rows: 2, cols: 3,
    status: "playing", role: "player", you: "ada", board: ["1##", "###"], ...fields,
  };
}

/** A session in game "a", on a socket that the test plays the server of. */
function connected() {
  const socket = Mines.createEvents();
  const server = { sent: [], opened: [], requests: [], say: (message) => socket.emit("message", message) };
  let online = false;
  server.becomes = (state) => {
    online = state === "online";
    socket.emit("state", state);
  };
  const session = Mines.createSession(
    (path) => ({
      on: socket.on,
      open: () => server.opened.push(path()),
      close: () => { online = false; },
      send: (message) => online && server.sent.push(message),
    }),
    (method, path, body, done) => server.requests.push(done),
  );
  session.open({ id: "a", socket: "/ws/a" });
  server.becomes("online");
  server.say(snapshot("a"));
  return { session, server };
}

test("a flag shows at once, and the server's answer overrules it", () => {
  const { session, server } = connected();
  session.move("flag", [0, 1]);
  assert.deepEqual(session.view().board, ["1F#", "###"]);
  server.say({ type: "error", id: server.sent[0].id, code: "rate_limited" });
  assert.deepEqual(session.view().board, ["1##", "###"]);
});

test("a cell that is about to open shows no flag", () => {
  const { session } = connected();
  session.move("reveal", [0, 1]);
  session.move("flag", [0, 1]);
  assert.deepEqual(session.view().board, ["1##", "###"]);
  assert.deepEqual(session.view().waiting, [[0, 1]]);
});

test("a chord presses its neighbours only when it has its flags", () => {
  const { session } = connected();
  session.move("chord", [0, 0]);
  assert.deepEqual(session.view().waiting, []);
  session.move("flag", [1, 1]);
  session.move("chord", [0, 0]);
  assert.deepEqual(session.view().waiting, [[0, 1], [1, 0]]);
});

test("unanswered moves are sent again in order, under the same ids", () => {
  const { session, server } = connected();
  session.move("chord", [0, 0]);
  session.move("flag", [0, 1]);
  const [answered, unanswered] = server.sent.splice(0);
  server.say({ type: "ack", id: answered.id });
  server.becomes("offline");
  session.move("reveal", [1, 2]);
  server.becomes("online");
  assert.deepEqual(server.sent.map((move) => move.type), ["flag", "reveal"]);
  assert.equal(server.sent[0].id, unanswered.id);
});

test("another player's diff does not answer a move with the same id", () => {
  const { session, server } = connected();
  session.move("flag", [0, 1]);
  server.say({ type: "diff", seq: 2, id: server.sent[0].id, by: "bob", status: "playing", cells: [[1, 0, "12"]] });
  assert.deepEqual(session.view().board, ["1F#", "12#"]);
});

test("a gap in the diffs asks for a snapshot instead of painting", () => {
  const { session, server } = connected();
  server.say({ type: "diff", seq: 3, by: "bob", status: "playing", cells: [[1, 0, "1"]] });
  assert.deepEqual(server.sent, [{ type: "sync" }]);
  assert.deepEqual(session.view().board, ["1##", "###"]);
});

test("a restart blanks the board at once, and a move after it is the next game's", () => {
  const { session, server } = connected();
  session.move("new");
  session.move("flag", [0, 0]);
  assert.deepEqual(session.view().board, ["F##", "###"]);
  assert.equal("seen" in server.sent[1], false);
  server.say(snapshot("b", { id: server.sent[0].id, seq: 0, status: "ready", board: ["###", "###"] }));
  assert.deepEqual(session.view().board, ["F##", "###"]);
  assert.equal(session.address().socket, "/ws/b");
});

test("moves made before there is a game are kept for it", () => {
  const { session, server } = connected();
  session.expect({ rows: 2, cols: 3, mines: 1 });
  session.move("reveal", [1, 1]);
  session.open({ id: "b", socket: "/ws/b" });
  session.move("flag", [0, 0]);
  server.becomes("online");
  assert.deepEqual(server.sent.map((move) => move.type), ["reveal", "flag"]);
});

test("moves made on one game's board never reach another", () => {
  const { session, server } = connected();
  server.becomes("offline");
  session.move("reveal", [1, 1]);
  session.open({ id: "b", socket: "/ws/b" });
  session.move("reveal", [1, 2]);
  server.becomes("online");
  assert.deepEqual(server.sent, []);
});

test("a pause hides the board", () => {
  const { session, server } = connected();
  server.say({ type: "diff", seq: 2, by: "bob", kind: "pause", status: "paused", cells: [] });
  assert.deepEqual(session.view().board, ["###", "###"]);
});

test("a refused socket is tried once more if the game is still there", () => {
  const { session, server } = connected();
  const states = [];
  session.on("connection", (state) => states.push(state));
  server.becomes("gone");
  server.requests[0](null, snapshot("a"));
  assert.deepEqual([server.opened, states], [["/ws/a", "/ws/a"], []]);
  server.becomes("gone");
  assert.deepEqual(states, ["gone"]);
});

test("a board that is expected in another's place takes clicks all over it", () => {
  const { session } = connected();
  session.expect({ rows: 2, cols: 3, mines: 1 });
  session.expect({ rows: 9, cols: 9, mines: 10 });
  session.move("reveal", [7, 7]);
  assert.deepEqual(session.view().waiting, [[7, 7]]);
});

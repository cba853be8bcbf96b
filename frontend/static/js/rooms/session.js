/**
 * This page's side of a room: the latest picture of it, and the way to change it.
 * A large room's lists hold only the leaders and those near this member.
 * Events: "change" (state, the state before or null), "connection", "tick" twice a second,
 * each message's own type.
 * @param {HTMLElement} root
 * @param {Object} state
 */
Mines.createRoom = function (root, state) {
  "use strict";
  var events = Mines.createEvents();
  var socket = Mines.createSocket(function () { return state.socket + "?view=near"; });
  var clock = Mines.stopwatch(state.now_ms);
  var room = { root: root, on: events.on, emit: events.emit, send: socket.send, close: socket.close };

  function find(field, value) {
    return state.members.find(function (member) { return member[field] === value; });
  }

  // An answer over HTTP may be older than what the socket has brought since.
  function adopt(next) {
    var before = state;
    if (next.revision < before.revision) { return; }
    state = next;
    clock = Mines.stopwatch(state.now_ms);
    events.emit("change", state, before);
  }

  room.state = function () { return state; };
  room.member = function (id) { return find("id", id); };
  room.me = function () { return room.member(state.you); };
  room.can = function (power) { return state.can.indexOf(power) >= 0; };
  /** @returns {number} How many milliseconds are left until this time on the server's clock. */
  room.msUntil = function (atMs) { return Math.max(0, atMs - clock()); };
  room.isRunning = function () { return Boolean(state.round) && !state.round.is_over; };
  room.part = function (name) { return root.querySelector("[data-part='" + name + "']"); };

  room.markOf = function (username) {
    var member = find("player", username);
    return Mines.playerMark(member ? member.slot : null);
  };

  /** Calls the room's API at `path`. Without `done`, a refusal is shown as a toast. */
  room.request = function (method, path, body, done) {
    Mines.request(method, "/api/rooms/" + state.id + path + (/\?/.test(path) ? "&" : "?") + "view=near", body, function (error, answer) {
      if (!error && answer.type === "room") { adopt(answer); }
      if (done) { return done(error, answer); }
      if (error) { Mines.toast(error.message); }
    });
  };

  /** Speaks to a screen reader, whether or not a board is on show. */
  room.announce = function (sentence) {
    var line = room.part("room-speech").appendChild(Mines.element("p", "", sentence));
    setTimeout(function () { line.remove(); }, 5000);
  };

  room.confirm = Mines.confirm;

  room.open = function () {
    events.emit("change", state, null);
    socket.open();
  };

  socket.on("message", function (message) {
    if (message.type === "room") { return adopt(message); }
    if (message.type === "standings" && room.isRunning() && message.round === state.round.number) {
      state.round.standings = message.standings;
    }
    events.emit(message.type, message);
  });
  socket.on("state", function (connection) {
    // Removed, or logged in as someone else: the server's page says which.
    if (connection === "gone") { return location.reload(); }
    root.dataset.connection = connection;
    events.emit("connection", connection);
  });
  setInterval(function () { events.emit("tick"); }, 500);
  return room;
};

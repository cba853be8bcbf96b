/**
 * One player's side of the game protocol: the server's state, and the moves it has yet to answer.
 * docs/frontend.md lists its events.
 * @param {Function} createSocket
 * @param {Function} request
 */
Mines.createSession = function (createSocket, request) {
  "use strict";
  var events = Mines.createEvents();
  var address = null;
  var state = null;
  var view = null;
  var pending = [];
  // The numbers sent ahead. They hold for the whole game, and are kept out of `state` and the page.
  var ahead;
  var idPrefix = Math.random().toString(36).slice(2, 12) + "-";
  var movesMade = 0;
  var rechecked = false;
  var socket = createSocket(function () { return address.socket; });

  function changed() {
    view = Mines.predict(state, pending, ahead);
    events.emit("change", view, state);
  }

  /** @returns {?Object} The move with this id, which is no longer pending. */
  function settle(id) {
    var index = pending.findIndex(function (move) { return move.id === id; });
    return index < 0 ? null : pending.splice(index, 1)[0];
  }

  function become(next) {
    var before = state;
    state = next;
    var isAnother = !before || before.game !== state.game;
    if (isAnother || !state.game) { ahead = Mines.cells.blank(state.rows, state.cols); }
    if (isAnother) {
      events.emit("game", state);
    } else if (before.status !== state.status) {
      events.emit("status", state.status, before.status);
    }
  }

  var receivers = {
    snapshot: function (snapshot) {
      // Moves made before an answered `new` were for a game that is over.
      pending.splice(0, 1 + pending.findIndex(function (move) { return move.id === snapshot.id; }));
      if (snapshot.role !== "player") { pending = []; }
      address = { id: snapshot.game, url: snapshot.url, socket: snapshot.socket };
      become(snapshot);
    },
    diff: function (diff) {
      if (diff.seq > state.seq + 1) { socket.send({ type: "sync" }); }
      if (diff.seq !== state.seq + 1) { return; }
      var next = Object.assign({}, state);
      ["seq", "status", "elapsed_ms", "lives_left", "result"].forEach(function (field) {
        if (field in diff) { next[field] = diff[field]; }
      });
      next.board = diff.status === "paused" ?
        Mines.cells.blank(state.rows, state.cols) : Mines.cells.patch(state.board, diff.cells || []);
      become(next);
    },
    ahead: function (message) {
      if (message.game === state.game) { ahead = Mines.cells.patch(ahead, message.cells); }
    },
    result: function (message) { state.result = message.result; },
    watchers: function (message) { state.watchers = message.watchers; }
  };

  function receive(message) {
    // It comes twenty times a second, and changes nothing that would need painting again.
    if (message.type === "cursor") { return events.emit("cursor", message); }
    var answers = message.type === "diff" ? message.by === state.you : message.type !== "snapshot";
    var move = answers ? settle(message.id) : null;
    if (receivers[message.type]) { receivers[message.type](message); }
    if (state) { changed(); }
    events.emit(message.type, message, move);
    events.emit("message", message, move);
  }

  // Signing up in another tab changes the cookie and closes the socket: ask before giving up.
  function recheck() {
    var asked = address;
    rechecked = true;
    request("GET", "/api/games/" + asked.id, null, function (error) {
      if (address !== asked) { return; }
      if (error && error.status === 404) { return events.emit("connection", "gone"); }
      socket.open();
    });
  }

  socket.on("message", receive);
  socket.on("ping", function (ms) { events.emit("latency", ms); });
  socket.on("state", function (connection) {
    if (connection === "gone" && !rechecked) { return recheck(); }
    if (connection === "online") {
      rechecked = false;
      pending.forEach(socket.send);
    }
    events.emit("connection", connection);
  });

  function close() {
    socket.close();
    address = null;
    pending = [];
  }

  return {
    on: events.on,
    emit: events.emit,
    send: socket.send,
    ping: socket.ping,
    close: close,
    recheck: recheck,
    address: function () { return address; },
    state: function () { return state; },
    view: function () { return view; },
    unanswered: function () { return pending; },

    /** Takes over the unanswered moves of an earlier page. Their ids make a repeat harmless. */
    resend: function (moves) {
      pending = moves.concat(pending);
      moves.forEach(socket.send);
      changed();
    },

    /** Goes to a game, `{id, url, socket}`. A snapshot of it, if at hand, is shown at once. */
    open: function (game, snapshot) {
      if (address && address.id === game.id) { return; }
      if (address) { close(); }
      address = game;
      rechecked = false;
      if (snapshot) { receive(snapshot); }
      socket.open();
    },

    /** Shows a blank board, and keeps the moves made on it for the game that is opened next. */
    expect: function (board) {
      close();
      receive(Object.assign({
        type: "snapshot", game: null, status: "ready", elapsed_ms: 0, role: "player", players: [], can: ["new", "pause"],
        board: Mines.cells.blank(board.rows, board.cols)
      }, board));
      address = null;
    },

    /** Sends a move, and again on each new connection until it is answered. */
    move: function (type, cell) {
      // Until a game's first snapshot, the board on show is another game's.
      if (address && state.game && address.id !== state.game) { return; }
      movesMade += 1;
      var move = { type: type, id: idPrefix + movesMade };
      if (cell) {
        move.row = cell[0];
        move.col = cell[1];
        if (!view.restarting) { move.seen = state.seq; }
      }
      var before = view;
      pending.push(move);
      socket.send(move);
      changed();
      if (view.early.length > before.early.length) { events.emit("early", move, view.early.length - before.early.length); }
    }
  };
};

/** The strip above the board: what is going on, and the buttons that move the room on. */
Mines.roomBar = function (room) {
  "use strict";
  var part = room.part;
  var form = part("rules").querySelector("form");
  var rules = Mines.rulesForm(form);
  var starting = false;

  function showStatus() {
    part("room-status").textContent = room.root.dataset.connection === "offline" ?
      "Connection lost. Reconnecting…" : Mines.roomWording.status(room.state(), room.me());
  }

  function leave() {
    room.close();
    room.request("DELETE", room.isRunning() ? "/me" : "/me?between_rounds=true", null, function (error) {
      if (!error || error.status === 404) { return location.assign(room.state().is_duel ? "/duels/" : "/rooms/"); }
      Mines.toast(error.message);
      room.open();
    });
  }

  room.on("standings", showStatus);
  room.on("connection", showStatus);
  room.on("change", function (state, before) {
    var me = room.me();
    var running = room.isRunning();
    var summary = Mines.roomWording.rules(state.rules);
    if (before && summary !== Mines.roomWording.rules(before.rules)) { room.announce("Next round: " + summary); }
    part("room-title").textContent = state.title;
    part("room-rules").textContent = summary;
    part("start").textContent = state.round ? "Rematch" : "Start";
    part("start").hidden = running || !me.is_host;
    part("end").hidden = !running || !me.is_host;
    part("change-rules").hidden = running || !me.is_host;
    part("ready").hidden = running || me.is_host || me.slot === null || state.members.length < 2;
    part("ready").setAttribute("aria-pressed", me.is_ready);
    part("ready").lastChild.textContent = state.is_duel && state.round ? "Rematch" : "Ready";
    part("another-duel").hidden = running || !state.is_duel;
    showStatus();
  });

  part("start").addEventListener("click", function () {
    if (starting) { return; }
    starting = true;
    room.request("POST", "/start", null, function (error) {
      starting = false;
      if (error) { Mines.toast(error.message); }
    });
  });
  part("ready").addEventListener("click", function () {
    room.request("PATCH", "/me", { is_ready: !room.me().is_ready });
  });
  part("end").addEventListener("click", function () {
    room.confirm("End this round?", "It ends for everyone, as it stands.", "End it", function () {
      room.request("POST", "/end", null, function (error) {
        if (error) { Mines.toast(error.message); } else { part("start").focus(); }
      });
    });
  });
  part("leave").addEventListener("click", function () {
    if (room.state().is_duel && !room.isRunning()) { return leave(); }
    room.confirm("Leave this room?", Mines.roomWording.leaving(room.state(), room.me()), "Leave the room", leave);
  });
  part("another-duel").addEventListener("click", function (event) {
    event.preventDefault();
    leave();
  });

  part("change-rules").addEventListener("click", function () { rules.write(room.state().rules); });
  Mines.onSubmit(form, function (event, done) {
    room.request("PATCH", "", rules.read(), done);
  }, function () { part("rules").close(); });
};

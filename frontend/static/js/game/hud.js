// The counter, clock and buttons above the board, and the bar below it.
Mines.extendGame(function (game) {
  "use strict";
  var part = game.part;
  var actions = game.actions;
  var setClock = Mines.createClock(function (seconds) { write("timer", seconds); });
  var restarting = false;

  function write(name, value) {
    var element = part(name);
    if (element.textContent !== String(value)) { element.textContent = value; }
  }

  function syncClock(mayBeLate) {
    var state = game.state();
    setClock(restarting ? 0 : state.elapsed_ms, !restarting && state.status === "playing", mayBeLate);
  }

  /** The server keeps the clock, so a pause or a resume is only so once it has answered. */
  function showVeil(view, state) {
    var isPaused = state.status === "paused" && !view.restarting;
    var isAsked = view.status === "paused";
    part("veil").hidden = !isPaused && !isAsked;
    part("veil").classList.toggle("unanswered", isPaused !== isAsked);
    write("veil-title", isPaused === isAsked ? "Paused" : isAsked ? "Pausing…" : "Resuming…");
    write("veil-text", isPaused === isAsked ? "The clock has stopped." :
      isAsked ? "The clock runs until the server answers." : "Waiting for the server.");
  }

  game.on("snapshot", function () { syncClock(false); });
  game.on("diff", function () { syncClock(true); });
  game.on("change", function (view, state) {
    var paused = view.status === "paused";
    if (restarting !== view.restarting) {
      restarting = view.restarting;
      syncClock(false);
    }
    showVeil(view, state);
    write("counter", !part("veil").hidden ? "–" : state.mines - Mines.cells.count(view.board, /[FXW]/g));
    write("pause-label", paused ? "Resume" : "Pause");
    write("lives", state.lives_left);
    write("watchers", state.watchers + " watching");
    write("outcome", { won: "Cleared!", lost: "Mine hit", abandoned: "Unfinished" }[view.status] || "");
    part("lives").parentNode.hidden = !(state.lives > 1) || state.mode === "race";
    part("watchers").parentNode.hidden = !state.watchers;
    part("new").hidden = !actions.can("new");
    part("pause").hidden = !actions.can("pause");
    part("pause").disabled = !paused && view.status !== "playing";
  });

  game.on("connection", function (connection) {
    if (connection !== "gone") { return; }
    setClock(0, false);
    write("timer", "–");
  });
  // What a frozen tab reads when it thaws is old news, and so are the times in it.
  document.addEventListener("resume", function () { game.send({ type: "sync" }); });

  part("new").addEventListener("click", actions.restart);
  part("pause").addEventListener("click", actions.pause);
  part("veil").addEventListener("click", function () { if (game.view().status === "paused") { actions.pause(); } });
});

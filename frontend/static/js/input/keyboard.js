// Keys. `game.keys` maps a lower-case key to a function, which is given the cursor's cell.
Mines.extendGame(function (game) {
  "use strict";
  var actions = game.actions;
  var cursor = Mines.createCursor(game.board);
  var CELL_KEYS = { enter: actions.dig, " ": actions.dig, f: actions.flag, c: actions.chord };
  var playsByMouse = false;

  game.cursor = cursor;
  game.keys.f2 = game.keys.n = actions.restart;
  game.keys.p = actions.pause;
  game.keys["?"] = function () { game.part("keys").showModal(); };

  /** Space gives up a game only for someone who is in the middle of playing it by mouse. */
  function spaceRestarts() {
    var view = game.view();
    return actions.can("new") && view.status !== "paused" && (playsByMouse || /won|lost|abandoned/.test(view.status));
  }

  function command(key, target) {
    if (game.board.cellOf(target)) { return CELL_KEYS[key] || game.keys[key]; }
    if (key === "f2") { return actions.restart; }
    if (!Mines.preferences.get("pageKeys") || target.matches("input, select, textarea")) { return null; }
    if (target === document.body && key === " " && spaceRestarts()) { return actions.restart; }
    if (target === document.body && /^( |arrow)/.test(key) && actions.live()) { return cursor.focus; }
    return game.keys[key];
  }

  document.addEventListener("keydown", function (event) {
    if (!game.view() || !event.key || event.ctrlKey || event.metaKey || event.altKey) { return; }
    var run = !document.querySelector("dialog[open]") && command(Mines.keyOf(event), event.target);
    if (!run) { return; }
    event.preventDefault();
    if (!event.repeat) { run(cursor.cell()); }
  });

  // The mouse takes over: Space restarts again, and the arrows go on from here.
  game.on("press", function (cell) {
    playsByMouse = true;
    document.activeElement.blur();
    cursor.moveTo(cell);
  });
  game.board.grid.addEventListener("focusin", function () {
    playsByMouse = false;
    game.emit("hover", cursor.cell());
  });
});

// Feeds mouse, touch and pen events to the state machine, and acts on what it says.
Mines.extendGame(function (game) {
  "use strict";
  var BUTTONS = ["left", "middle", "right"];
  var SLIDE_PX = 10;
  var board = game.board;
  var state = "idle";
  var hovered = null;
  var releasedAt = -Infinity;
  var finger = null;
  var longPress;

  function pushed(look, cell) {
    if (!look || !game.actions.live()) { return []; }
    var lines = game.view().board;
    var chords = Mines.cells.isOpen(Mines.cells.at(lines, cell)) && Mines.preferences.get("clickChords");
    return look === "area" || chords ? Mines.cells.area(lines, cell) : [cell];
  }

  /** @returns {?string} The move that was made. */
  function feed(event, cell) {
    var step = Mines.gesture(state, event, Boolean(cell));
    var cells = pushed(step.look, cell);
    state = step.state;
    board.mark("pressed", cells);
    game.root.classList.toggle("pressing", cells.length > 0);
    return step.intent && game.actions[step.intent](cell);
  }

  function cancel() {
    finger = null;
    feed("cancel");
  }

  // Mouse events, since pointer events report only the first button down and the last one up.
  document.addEventListener("mousedown", function (event) {
    var cell = board.cellOf(event.target);
    var onlyButton = [0, 1, 2, 4].indexOf(event.buttons) >= 0;
    if (onlyButton) { cancel(); } // a release may have been lost to another window
    if (!cell && state === "idle") { return; }
    event.preventDefault();
    if (cell && event.detail) { game.emit("press", cell); }
    feed(event.ctrlKey && event.button === 0 ? "ctrlDown" : BUTTONS[event.button] + "Down", cell);
  });
  document.addEventListener("mouseup", function (event) {
    releasedAt = event.timeStamp;
    feed(BUTTONS[event.button] + "Up", board.cellOf(event.target));
  });
  document.addEventListener("mousemove", function (event) {
    var cell = board.cellOf(event.target);
    if (finger || String(cell) === String(hovered)) { return; }
    hovered = cell;
    feed("move", cell);
    game.emit("hover", cell);
  });
  // Assistive software may click without pressing.
  board.grid.addEventListener("click", function (event) {
    var cell = board.cellOf(event.target);
    if (cell && !event.detail && !event.pointerType && event.timeStamp - releasedAt > 50) { game.actions.tap(cell); }
  });

  function held() {
    if (finger && feed("longPress", finger.cell) && navigator.vibrate) { navigator.vibrate(25); }
  }

  document.addEventListener("pointerdown", function (event) {
    var cell = board.cellOf(event.target);
    // A pen's tip is a finger. With its button or Ctrl held, it is a mouse.
    var isPenTip = event.pointerType === "pen" && event.buttons === 1 && !event.ctrlKey;
    if (event.pointerType !== "touch" && !isPenTip) { return; }
    if (!event.isPrimary) { return finger && feed("fingerDown"); }
    cancel();
    if (!cell) { return; }
    event.preventDefault(); // no mouse events after this touch
    if (isPenTip) { game.emit("press", cell); }
    finger = { cell: cell, x: event.clientX, y: event.clientY };
    feed("fingerDown", cell);
    game.emit("hover", cell);
    clearTimeout(longPress);
    longPress = setTimeout(held, Mines.preferences.get("longPressMs"));
  });
  document.addEventListener("pointermove", function (event) {
    if (finger && Math.hypot(event.clientX - finger.x, event.clientY - finger.y) > SLIDE_PX) { feed("slide"); }
  });
  document.addEventListener("pointerup", function (event) {
    if (!finger || !event.isPrimary) { return; }
    feed("fingersUp", finger.cell);
    finger = null;
  });
  document.addEventListener("contextmenu", function (event) {
    // Windows opens the menu on release, which may be off the board.
    if (board.frame.contains(event.target) || state === "leftSpent") { event.preventDefault(); }
  });
  document.addEventListener("pointercancel", cancel);
  addEventListener("blur", cancel);
  board.on("shape", cancel);
});

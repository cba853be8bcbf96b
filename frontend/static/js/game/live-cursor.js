// A player's page says where its cursor is while somebody watches, and a spectator's draws it.
(function () {
  "use strict";
  var EVERY_MS = 50;
  // The server takes away a cursor that it has not heard of for 5 s.
  var REPEAT_MS = 2000;
  // A finger is gone as soon as it has tapped, which would be too soon to see.
  var FINGER_MS = 1000;

  /** @param {Wire.Snapshot} state */
  function isInPlay(state) { return state.status === "ready" || state.status === "playing"; }

  /**
   * Follows whichever of the mouse, a finger and the keyboard was used last.
   * @param {Mines.Board} board
   * @param {() => void} moved
   * @returns {() => ?number[]} Where that is on the board. It reads the layout, so ask sparingly.
   */
  function track(board, moved) {
    /** @type {?PointerEvent} */
    var pointer = null;
    var lifted = 0;

    /** @param {?PointerEvent} event */
    function follow(event) {
      clearTimeout(lifted);
      pointer = event;
      moved();
    }

    function forget() { follow(null); }

    /**
     * In hundredths, which stop short of the next cell.
     * @param {number} fraction
     */
    function hundredths(fraction) { return Math.max(0, Math.min(99, Math.round(fraction * 100))); }

    function where() {
      var element = pointer ? document.elementFromPoint(pointer.clientX, pointer.clientY) : document.activeElement;
      var cell = element && board.cellOf(element);
      if (!element || !cell || document.hidden) { return null; }
      if (!pointer) { return element.matches(":focus-visible") ? [cell[0] + 0.5, cell[1] + 0.5] : null; }
      var box = element.getBoundingClientRect();
      var within = [(pointer.clientY - box.top) / box.height, (pointer.clientX - box.left) / box.width];
      if (board.sheet.classList.contains("upright")) { within.reverse(); }
      return cell.map(function (index, axis) { return (index * 100 + hundredths(within[axis])) / 100; });
    }

    // On the way down, as a room stops some presses there.
    document.addEventListener("pointerdown", follow, true);
    document.addEventListener("pointermove", follow, true);
    document.addEventListener("pointerout", function (event) {
      if (event.relatedTarget) { return; }
      clearTimeout(lifted);
      lifted = setTimeout(forget, event.pointerType === "mouse" ? 0 : FINGER_MS);
    });
    board.grid.addEventListener("keydown", forget);
    board.grid.addEventListener("focusin", function () { if (board.grid.querySelector(":focus-visible")) { forget(); } });
    board.grid.addEventListener("focusout", moved);
    document.addEventListener("scroll", moved, true);
    document.addEventListener("visibilitychange", moved);
    return where;
  }

  /** @param {Mines.Game} game */
  function share(game) {
    var where = track(game.board, reportSoon);
    /** @type {?number[]} */
    var sent = null;
    var lookedAt = -Infinity;
    var isOwed = false;
    // Timers, 0 when they are not set.
    var soon = 0;
    var repeat = 0;

    function isWatched() {
      var state = game.state();
      // In co-op, the room shares everyone's.
      return state !== null && state.role === "player" && state.watchers > 0 && state.mode !== "coop" && isInPlay(state);
    }

    function report() {
      soon = 0;
      if (!isWatched()) { return; }
      var point = where();
      lookedAt = performance.now();
      if (String(point) === String(sent) && !(point && isOwed)) { return; }
      game.send({ type: "cursor", row: point && point[0], col: point && point[1] });
      sent = point;
      isOwed = false;
      clearTimeout(repeat);
      repeat = point ? setTimeout(reportAgain, REPEAT_MS) : 0;
    }

    // Never at once: a click that comes with this event goes first.
    function reportSoon() {
      if (!soon && isWatched()) { soon = setTimeout(report, Math.max(0, lookedAt + EVERY_MS - performance.now())); }
    }

    function reportAgain() {
      isOwed = true;
      reportSoon();
    }

    game.on("snapshot", reportAgain);
    game.on("watchers", reportAgain);
  }

  /** @param {Mines.Game} game */
  function show(game) {
    var arrow = Mines.element("div", "mouse-arrow live-cursor");
    var mustAsk = false;

    function hide() { arrow.remove(); }

    game.on("connection", function (connection) {
      mustAsk = connection === "online";
      hide();
    });
    game.on("snapshot", function (state) {
      if (mustAsk && state.role === "spectator") { game.send({ type: "cursors" }); }
      mustAsk = false;
    });
    game.on("cursor", function (cursor) {
      if (cursor.row === null || cursor.col === null) { return hide(); }
      game.board.pointAt(arrow, cursor.row, cursor.col);
    });
    game.on("game", hide);
    // In a crowd, word that it has gone may come a moment after the pause or the end.
    game.on("change", function (view, state) { arrow.hidden = !isInPlay(state); });
  }

  Mines.extendGame(share);
  Mines.extendGame(show);
}());

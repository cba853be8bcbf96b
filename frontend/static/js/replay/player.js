/**
 * Shows one ended game as it stood at a given time.
 * Events: "move", with the position and the move that led to it, if any.
 * @param {HTMLElement} frame
 * @param {Object} timeline
 * @param {string=} label
 * @param {{onlyInSight: boolean}=} options With it, a large board is painted only near the screen.
 */
Mines.createReplayPlayer = function (frame, timeline, label, options) {
  "use strict";
  var LARGE_FROM_CELLS = 2000;
  var events = Mines.createEvents();
  var reel = Mines.createReel(timeline);
  var board = Mines.createBoard(frame, label);
  var pointer = Mines.element("div", "replay-pointer");
  var tag = pointer.appendChild(Mines.element("span"));
  var position = -1;
  var lines = null;
  var isPainted = !(options && options.onlyInSight && timeline.rows * timeline.cols >= LARGE_FROM_CELLS);

  function nameOf(move) {
    return timeline.seats.find(function (seat) { return seat.seat === move.seat; }).name;
  }

  function point(move) {
    pointer.hidden = !move || move.row === null;
    if (pointer.hidden) { return; }
    board.place(pointer, [move.row, move.col]);
    tag.textContent = timeline.seats.length > 1 ? nameOf(move) : "";
    // The layer clips, so the name hangs towards the middle of the board.
    var upright = board.sheet.classList.contains("upright");
    var late = [move.row > board.rows / 2, move.col > board.cols / 2];
    tag.classList.toggle("above", late[upright ? 1 : 0]);
    tag.classList.toggle("before", late[upright ? 0 : 1]);
  }

  function paint() {
    if (!isPainted || !lines) { return; }
    board.show(lines);
    point(timeline.moves[position - 1]);
  }

  function showTime(ms) {
    var next = reel.positionAt(ms);
    if (next === position) { return; }
    position = next;
    lines = reel.boardAt(position);
    paint();
    events.emit("move", position, timeline.moves[position - 1]);
  }

  if (!isPainted) {
    new IntersectionObserver(function (changes) {
      isPainted = changes.pop().isIntersecting;
      paint();
    }, { rootMargin: "25% 0px" }).observe(frame);
  }

  return {
    on: events.on,
    board: board,
    reel: reel,
    showTime: showTime,
    nameOf: nameOf,
    position: function () { return position; },
    lines: function () { return lines; },
    progress: function () { return reel.progressAt(position); }
  };
};

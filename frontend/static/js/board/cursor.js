/**
 * Makes a board one tab stop, with a cursor that the arrow, Home, End and Page keys move.
 * @param {Object} board
 * @returns {{cell: function(): number[], moveTo: function(number[]), focus: function()}}
 */
Mines.createCursor = function (board) {
  "use strict";
  var FAR = 1000;
  // [down, across], as the board stands on the screen.
  var STEPS = {
    ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1],
    PageUp: [-10, 0], PageDown: [10, 0], Home: [0, -FAR], End: [0, FAR]
  };
  var CTRL_STEPS = { Home: [-FAR, -FAR], End: [FAR, FAR] };
  var cursor = [0, 0];
  var stop = null;
  var focused = false;

  function moveTo(cell) {
    var previous = stop;
    cursor = [Math.max(0, Math.min(board.rows - 1, cell[0])), Math.max(0, Math.min(board.cols - 1, cell[1]))];
    stop = board.element(cursor);
    stop.tabIndex = 0;
    stop.parentNode.classList.remove("later"); // Such a row takes no focus.
    if (focused) { stop.focus(); }
    if (previous && previous !== stop) { previous.tabIndex = -1; }
  }

  board.grid.addEventListener("keydown", function (event) {
    var step = (event.ctrlKey ? CTRL_STEPS : STEPS)[event.key];
    if (!step || event.altKey || event.metaKey) { return; }
    event.preventDefault();
    if (board.sheet.classList.contains("upright")) { step = [step[1], step[0]]; }
    moveTo([cursor[0] + step[0], cursor[1] + step[1]]);
  });
  board.grid.addEventListener("focusin", function (event) {
    focused = true;
    if (event.target !== stop) { moveTo(board.cellOf(event.target)); }
  });
  board.grid.addEventListener("focusout", function () { focused = false; });
  board.on("shape", function () { moveTo(cursor); });
  if (board.rows) { moveTo(cursor); }

  return {
    cell: function () { return cursor; },
    moveTo: moveTo,
    focus: function () { stop.focus(); }
  };
};

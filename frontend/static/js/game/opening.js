// A large board that somebody else opened is scrolled to where it is open.
Mines.extendGame(function (game) {
  "use strict";
  var isFound = false;

  /** @returns {?number[]} The middle one of the open cells, in reading order. */
  function middleOfTheOpen(lines) {
    var open = Mines.cells.where(lines, /\d/);
    return open[Math.floor(open.length / 2)] || null;
  }

  game.on("game", function () { isFound = false; });
  game.on("snapshot", function (state) {
    var cell = !isFound && middleOfTheOpen(state.board);
    if (!cell) { return; }
    isFound = true;
    game.board.centre(cell);
    if (/race|arena|ghost/.test(state.mode)) { game.cursor.moveTo(cell); }
  });
  game.on("diff", function (diff, mine) {
    if (isFound || !Mines.cells.openedBy(diff)) { return; }
    isFound = true;
    if (!mine && !game.view().restarting) { game.board.centre([diff.row, diff.col]); }
  });
});

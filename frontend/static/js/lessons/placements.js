/**
 * Every way in which mines could lie under a small board's hidden cells. Flags are mines. Pure.
 * @param {string[]} board
 * @param {?number} mines The board's total, or null to go by the numbers alone.
 * @returns {Mines.Cell[][]}
 */
Mines.placements = function (board, mines) {
  "use strict";
  var cells = Mines.cells;
  var hidden = cells.where(board, /#/);
  var left = mines === null ? null : mines - cells.count(board, /F/g);
  /** @type {Mines.Cell[][]} */
  var found = [];

  /** Whether the numbers around a cell can still be right. @param {string[]} trial @param {Mines.Cell} cell */
  function mayFit(trial, cell) {
    return cells.area(trial, cell).every(function (clue) {
      var face = cells.at(trial, clue);
      var around = cells.area(trial, clue).map(cells.at.bind(null, trial));
      return !cells.isOpen(face) || cells.count(around, /F/g) <= Number(face) && Number(face) <= cells.count(around, /[F#]/g);
    });
  }

  /** @param {string[]} trial With `F` or `-` in the cells so far. @param {number} index @param {Mines.Cell[]} placed */
  function place(trial, index, placed) {
    var cell = hidden[index];
    if (left !== null && (placed.length > left || placed.length + hidden.length - index < left)) { return; }
    if (!cell) { return found.push(placed); }
    ["-", "F"].forEach(function (face) {
      var next = cells.patch(trial, [[cell[0], cell[1], face]]);
      if (mayFit(next, cell)) { place(next, index + 1, face === "F" ? placed.concat([cell]) : placed); }
    });
  }

  place(board, 0, []);
  return found;
};

/**
 * One of a position's eight turnings and mirrorings. Pure.
 * @param {Wire.Exercise} position
 * @param {number} way From 0, which leaves it as it is, to 7.
 * @returns {Wire.Exercise}
 */
Mines.turnPosition = function (position, way) {
  "use strict";
  var rows = position.board.length;
  var cols = position.board[0].length;
  /** @type {string[][]} */
  var turned = [];

  /** @param {Mines.Cell} cell @returns {Mines.Cell} */
  function move(cell) {
    var row = way & 1 ? rows - 1 - cell[0] : cell[0];
    var col = way & 2 ? cols - 1 - cell[1] : cell[1];
    return way & 4 ? [col, row] : [row, col];
  }

  Mines.cells.where(position.board, /./).forEach(function (cell) {
    var to = move(cell);
    (turned[to[0]] = turned[to[0]] || [])[to[1]] = Mines.cells.at(position.board, cell);
  });
  return Object.assign({}, position, {
    board: turned.map(function (line) { return line.join(""); }),
    clues: position.clues.map(move)
  });
};

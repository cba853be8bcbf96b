// What a click does, for practice and for clicks that are shown early. Pure.
// `under` has the shape of a board, and says what each cell hides: a digit, `*`, or `#` if unknown.
Mines.rules = (function () {
  "use strict";
  var cells = Mines.cells;

  /** @type {Mines.Rules["open"]} */
  function open(board, under, targets) {
    /** @type {string[][]} Only the rows that are looked at. */
    var rows = [];
    /** @type {Mines.Cell[]} */
    var opened = [];
    /** @type {Mines.Cell[]} */
    var unknown = [];

    /** @param {number} row @param {number} col */
    function turnOver(row, col) {
      var line = rows[row] || (rows[row] = board[row].split(""));
      if (line[col] !== "#") { return; }
      line[col] = under[row][col] === "*" ? "X" : under[row][col];
      (line[col] === "#" ? unknown : opened).push([row, col]);
    }

    targets.forEach(function (cell) { turnOver(cell[0], cell[1]); });
    for (var next = 0; next < opened.length; next += 1) {
      var cell = opened[next];
      if (cells.at(under, cell) !== "0") { continue; }
      for (var row = Math.max(0, cell[0] - 1); row <= cell[0] + 1 && row < board.length; row += 1) {
        for (var col = cell[1] - 1; col <= cell[1] + 1; col += 1) { turnOver(row, col); }
      }
    }
    return {
      board: board.map(function (line, index) { return rows[index] ? rows[index].join("") : line; }),
      opened: opened,
      unknown: unknown
    };
  }

  /**
   * Only the count of flags is compared, so a wrong one opens a mine.
   * @param {string[]} board @param {Mines.Cell} cell
   */
  function chorded(board, cell) {
    var area = cells.area(board, cell);
    var flags = cells.count(area.map(cells.at.bind(null, board)), /[FX]/g);
    return String(flags) === cells.at(board, cell) ? area : [];
  }

  /** @type {Mines.Rules["click"]} */
  function click(board, under, type, cell) {
    if (type === "reveal") { return open(board, under, [cell]); }
    if (type === "chord") { return open(board, under, chorded(board, cell)); }
    var fits = cells.at(board, cell) === (type === "flag" ? "#" : "F");
    var marked = fits ? cells.patch(board, [[cell[0], cell[1], type === "flag" ? "F" : "#"]]) : board;
    return { board: marked, opened: [], unknown: [] };
  }

  /** @type {Mines.Rules["status"]} */
  function status(board, under) {
    var opened = cells.count(board, /\d/g);
    if (cells.count(board, /X/g)) { return "lost"; }
    if (!opened) { return "ready"; }
    return opened === cells.count(under, /\d/g) ? "won" : "playing";
  }

  /** @type {Mines.Rules["ending"]} */
  function ending(board, under) {
    var unflaggedMine = status(board, under) === "won" ? "F" : "*";
    return board.map(function (line, row) {
      return line.replace(/[#F]/g, function (character, col) {
        if (under[row][col] === "*") { return character === "#" ? unflaggedMine : "F"; }
        return character === "F" ? "W" : "#";
      });
    });
  }

  return { open: open, click: click, status: status, ending: ending };
}());

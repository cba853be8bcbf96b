// Where the mines lie, as the `under` of Mines.rules, and the figures that follow from that.
Mines.layouts = (function () {
  "use strict";
  var cells = Mines.cells;

  /** @type {Mines.Layouts["of"]} */
  function of(size, isMine) {
    var marks = cells.blank(size.rows, size.cols).map(function (line, row) {
      return line.replace(/#/g, function (hidden, col) { return isMine(row, col) ? "*" : "."; });
    });
    return marks.map(function (line, row) {
      var near = marks.slice(Math.max(0, row - 1), row + 2);
      return line.replace(/\./g, function (safe, col) {
        return String(cells.count(near.map(function (each) { return each.slice(Math.max(0, col - 1), col + 2); }), /\*/g));
      });
    });
  }

  /** @type {Mines.Layouts["solvedBbbv"]} */
  function solvedBbbv(board, under) {
    var counted = cells.blank(under.length, under[0].length);
    var solved = 0;

    /** @param {Mines.Cell} cell */
    function isDone(cell) { return cells.isOpen(cells.at(board, cell)); }

    /** @param {Mines.Cell} cell */
    function isEmpty(cell) { return cells.at(under, cell) === "0"; }

    /** @param {(cell: Mines.Cell) => void} count */
    function eachUncounted(count) {
      under.forEach(function (line, row) {
        for (var col = 0; col < line.length; col += 1) {
          if (counted[row][col] === "#") { count([row, col]); }
        }
      });
    }

    eachUncounted(function (cell) {
      if (!isEmpty(cell)) { return; }
      var opening = Mines.rules.open(counted, under, [cell]);
      counted = opening.board;
      solved += Number(opening.opened.filter(isEmpty).every(isDone));
    });
    eachUncounted(function (cell) { solved += Number(isDone(cell)); });
    return solved;
  }

  /** @param {string[]} under */
  function bbbv(under) { return solvedBbbv(under, under); }

  /** How many connected groups these cells form. @param {string[]} under @param {Mines.Cell[]} members */
  function groups(under, members) {
    /** @type {Object<string, boolean>} */
    var left = {};
    members.forEach(function (cell) { left[String(cell)] = true; });

    /** @param {Mines.Cell} cell */
    function take(cell) { return left[String(cell)] && delete left[String(cell)]; }

    return members.filter(function (first) {
      if (!take(first)) { return false; }
      var reached = [first];
      for (var next = 0; next < reached.length; next += 1) {
        reached.push.apply(reached, cells.area(under, reached[next]).filter(take));
      }
      return true;
    }).length;
  }

  /** @param {string[]} under */
  function openings(under) { return groups(under, cells.where(under, /0/)); }

  /** @param {string[]} under */
  function islands(under) {
    return groups(under, cells.where(under, /[1-8]/).filter(function (cell) {
      return cells.area(under, cell).every(function (near) { return cells.at(under, near) !== "0"; });
    }));
  }

  /**
   * The cells that may get a mine. The first click's neighbours may only if the mines need the room.
   * @param {Mines.Kind} kind @param {Mines.Cell} first
   */
  function candidates(kind, first) {
    var all = Array.from({ length: kind.rows * kind.cols }, function (nothing, index) { return index; });
    var apart = all.filter(function (index) {
      return Math.abs(Math.floor(index / kind.cols) - first[0]) > 1 || Math.abs(index % kind.cols - first[1]) > 1;
    });
    return apart.length >= kind.mines ? apart : all.filter(function (index) { return index !== first[0] * kind.cols + first[1]; });
  }

  /** @type {Mines.Layouts["deal"]} */
  function deal(kind, first) {
    /** @type {boolean[]} */
    var mines = [];
    var under;

    /** @param {number} row @param {number} col */
    function isMine(row, col) { return mines[row * kind.cols + col]; }

    do {
      var left = candidates(kind, first);
      mines = [];
      for (var laid = 0; laid < kind.mines; laid += 1) { mines[left.splice(Math.floor(Math.random() * left.length), 1)[0]] = true; }
      under = of(kind, isMine);
    } while (kind.min_bbbv && bbbv(under) < kind.min_bbbv);
    return under;
  }

  /** @type {Mines.Layouts["unpack"]} */
  function unpack(size, layout) {
    var bytes = atob(layout);
    return of(size, function (row, col) {
      var index = row * size.cols + col;
      return Boolean(bytes.charCodeAt(index >> 3) >> (index & 7) & 1);
    });
  }

  return { of: of, deal: deal, unpack: unpack, bbbv: bbbv, solvedBbbv: solvedBbbv, openings: openings, islands: islands };
}());

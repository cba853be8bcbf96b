// Why a click in a lesson is not certain, or null if it is. Pure.
Mines.objections = (function () {
  "use strict";
  var cells = Mines.cells;
  var STILL_RIGHT = " The mines could lie as shown, and every number would still be right.";

  /** @param {string[]} board @param {Mines.Cell} cell @param {RegExp} pattern With the g flag. */
  function countAround(board, cell, pattern) {
    return cells.count(cells.area(board, cell).map(cells.at.bind(null, board)), pattern);
  }

  /** A number beside the cell that its neighbours of this kind fill. @param {string[]} board @param {Mines.Cell} cell @param {RegExp} kind */
  function filledBy(board, cell, kind) {
    return cells.area(board, cell).find(function (clue) { return cells.at(board, clue) === String(countAround(board, clue, kind)); });
  }

  /** @param {string[]} board @param {?number} mines @param {Mines.Cell} cell */
  function split(board, mines, cell) {
    var ways = Mines.placements(board, mines);
    var mined = ways.filter(function (way) { return cells.has(way, cell); });
    return { mined: mined, safe: ways.filter(function (way) { return !cells.has(way, cell); }), risk: mined.length / ways.length };
  }

  /** @type {Mines.Objections["toOpening"]} */
  function toOpening(board, mines, cell) {
    var ways = split(board, mines, cell);
    if (!ways.mined.length) { return null; }
    if (ways.safe.length) { return { sentence: "That cell might be a mine." + STILL_RIGHT, example: ways.mined[0] }; }
    var clue = filledBy(board, cell, /[F#]/g);
    var reason = clue ? "the marked " + cells.at(board, clue) + " needs every hidden cell that it touches" : "every way of placing the mines puts one there";
    return { sentence: "That cell is a mine: " + reason + ". Flag a mine, and never open it.", clue: clue };
  }

  /** @type {Mines.Objections["toFlagging"]} */
  function toFlagging(board, mines, cell) {
    var ways = split(board, mines, cell);
    if (!ways.safe.length) { return null; }
    if (ways.mined.length) { return { sentence: "That cell might be safe." + STILL_RIGHT, example: ways.safe[0] }; }
    var clue = filledBy(board, cell, /F/g);
    var reason = clue ? "the marked " + cells.at(board, clue) + " already has all its mines" : "no way of placing the mines puts one there";
    return { sentence: "That cell is safe: " + reason + ". Dig it rather than flag it.", clue: clue };
  }

  /** @type {Mines.Objections["toChording"]} */
  function toChording(board, cell) {
    var flags = countAround(board, cell, /F/g);
    var face = cells.at(board, cell);
    if (!countAround(board, cell, /#/g)) { return { sentence: "That cell is open already, and touches nothing to open." }; }
    if (String(flags) === face) { return null; }
    return { sentence: "That " + face + " touches " + Mines.plural(flags, "flag") + ". Tapping a number opens its cells only once it has all its flags." };
  }

  /** @type {Mines.Objections["toGuessing"]} */
  function toGuessing(board, mines, cell) {
    var ways = split(board, mines, cell);
    if (!ways.safe.length) { return /** @type {Mines.Objection} */ (toOpening(board, mines, cell)); }
    var odds = ways.mined.length + " of the " + (ways.mined.length + ways.safe.length) + " ways that the mines could lie, such as the one shown";
    return { sentence: "That cell is a mine in " + odds + ": " + Math.round(100 * ways.risk) + "%. Another has better odds.", example: ways.mined[0] };
  }

  return { toOpening: toOpening, toFlagging: toFlagging, toChording: toChording, toGuessing: toGuessing };
}());

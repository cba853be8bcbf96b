// A verdict, in words and on the board.
(function () {
  "use strict";
  var TITLES = { provable: "Avoidable", safe_cell_existed: "A needless guess", forced_guess: "Bad luck" };
  var EXCUSES = { out_of_time: "The exact answer took too long, so there is none.", failed: "This game could not be analysed." };

  /** The server's sentence for a provable mine only counts its clues. */
  function sentenceOf(found) {
    if (found.kind !== "provable") { return found.sentence; }
    var grounds = found.clues.length ? "The marked " + (found.clues.length > 1 ? "numbers" : "number") : "The count of mines";
    var count = found.clues.length && found.pattern === "counting" ? " and the count of mines" : "";
    return (found.was_chord ? "You chorded beside a wrong flag. " : "") + grounds + count + " gave that mine away.";
  }

  function eachMark(verdict, show) {
    var kind = verdict && verdict.kind;
    show("verdict-clue", verdict ? verdict.clues : []);
    show("verdict-safe", kind === "safe_cell_existed" ? [verdict.safe] : []);
    show("verdict-best", kind === "forced_guess" && verdict.best_risk < verdict.risk ? [verdict.best_cell] : []);
  }

  /** Marks a verdict's cells on a board. Null clears them. */
  Mines.markVerdict = function (board, verdict) {
    board.mark("verdict-cell", verdict ? [verdict.cell] : []);
    eachMark(verdict, board.mark);
  };

  /**
   * Fills _verdict.html.
   * @param {function(string): HTMLElement} part
   * @returns {string} The sentence, once there is one.
   */
  Mines.showVerdict = function (part, status, result) {
    var found = result.verdict || result.luck;
    var sentence = found ? sentenceOf(found) : EXCUSES[result.review] || "";
    // While a game is sealed it has no 3BV, and no verdict either.
    part("verdict").hidden = status === "abandoned" || !result.bbbv;
    part("verdict-title").textContent = result.verdict ? TITLES[found.kind] : status === "won" ? "Luck" : "Verdict";
    part("verdict-sentence").textContent = sentence || "Working it out…";
    part("explain").hidden = !result.verdict || found.kind === "forced_guess";
    eachMark(result.verdict, function (name, cells) {
      part(name).parentNode.hidden = !cells.length;
      part(name).textContent = ": " + Mines.nameCells(cells);
    });
    return sentence;
  };
}());

// Starts the page of rated puzzles.
(function () {
  "use strict";
  var first = /** @type {Wire.PuzzlesBoot} */ (Mines.pageData("boot")).puzzle;
  var asking = Mines.askPuzzles({ next: next, describe: describe, conclude: conclude });
  var theme = /** @type {HTMLSelectElement} */ (asking.part("theme"));

  /** @type {Mines.PuzzleSource["next"]} */
  function next(done) { Mines.request("POST", "/api/puzzles/next", { theme: theme.value || null }, done); }

  /** @type {Mines.PuzzleSource["describe"]} */
  function describe(puzzle) {
    // So that a reload, or the way back from its lesson, shows the same one.
    history.replaceState(null, "", "/puzzles/" + puzzle.id + "/" + (theme.value && "?theme=" + theme.value));
    return "Rated " + puzzle.rating + (puzzle.counts ? "." : ". You have answered it before.");
  }

  /** @type {Mines.PuzzleSource["conclude"]} */
  function conclude(marking) {
    var change = marking.rating_change;
    asking.part("rating").textContent = String(marking.rating);
    asking.part("solved").textContent = String(marking.solved);
    if (!marking.counted) { return "Only your first answer counted, and your rating is " + marking.rating + "."; }
    return "Your rating: " + marking.rating + " (" + (change < 0 ? "−" : "+") + Math.abs(change) + ").";
  }

  theme.addEventListener("change", function () { asking.fetchNext(); });
  if (first) { asking.show(first); } else { asking.fetchNext(); }
}());

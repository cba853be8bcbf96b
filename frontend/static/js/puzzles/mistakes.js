// Starts "Your mistakes". The address may name the game to begin with.
(function () {
  "use strict";
  var game = new URLSearchParams(location.search).get("game");

  Mines.askPuzzles({
    next: function (done) { Mines.request("POST", "/api/mistakes/next", { game: game }, done); },
    describe: function (puzzle) {
      return puzzle.counts ? "Your own board, just before you hit a mine." : "Your own board. You have answered it before.";
    },
    conclude: function (marking) {
      game = null;
      history.replaceState(null, "", location.pathname);
      return marking.comes_back_at ? "This puzzle comes back on " + Mines.momentOf(new Date(marking.comes_back_at)) + "." : "This puzzle will not come back.";
    }
  }).fetchNext();
}());

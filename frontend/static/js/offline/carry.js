// Carries unanswered moves over a reload, or a spell of practice. They were shown, so they are owed.
Mines.extendGame(function (game) {
  "use strict";
  var CARRIED = "unanswered-moves";

  function forget() { Mines.store("sessionStorage", CARRIED, null); }

  /** @returns {?{game: string, seq: number, moves: Mines.Move[]}} */
  function carried() {
    return /** @type {?{game: string, seq: number, moves: Mines.Move[]}} */ (Mines.stored("sessionStorage", CARRIED));
  }

  addEventListener("pagehide", function () {
    var address = game.address();
    var state = game.state();
    var restart = game.unanswered().findIndex(function (move) { return move.type === "new"; });
    // Clicks after a restart were made blind, and by then their game may be far along.
    var moves = game.unanswered().slice(0, restart < 0 ? undefined : restart);
    if (address && state && moves.length) {
      Mines.store("sessionStorage", CARRIED, { game: address.id, seq: state.seq, moves: moves });
    }
  });
  // A page that comes back whole still has them.
  addEventListener("pageshow", function (event) { if (event.persisted && game.unanswered().length) { forget(); } });
  game.on("snapshot", function (state) {
    var owed = state.role === "player" && carried();
    if (!owed || owed.game !== state.game) { return; }
    forget();
    var hasPlayedOnElsewhere = state.mode !== "coop" && state.seq > owed.seq + owed.moves.length;
    if (!hasPlayedOnElsewhere) { game.resend(owed.moves); }
  });
});

// Carries unanswered moves over a reload, or a spell of practice. They were shown, so they are owed.
Mines.extendGame(function (game) {
  "use strict";
  var CARRIED = "unanswered-moves";

  function forget() { Mines.store("sessionStorage", CARRIED, null); }

  /** @returns {?{game: string, moves: Mines.Move[]}} */
  function carried() {
    return /** @type {?{game: string, moves: Mines.Move[]}} */ (Mines.stored("sessionStorage", CARRIED));
  }

  addEventListener("pagehide", function () {
    var address = game.address();
    if (address && game.unanswered().length) {
      Mines.store("sessionStorage", CARRIED, { game: address.id, moves: game.unanswered() });
    }
  });
  // A page that comes back whole still has them.
  addEventListener("pageshow", function (event) { if (event.persisted && game.unanswered().length) { forget(); } });
  game.on("snapshot", function (state) {
    var owed = state.role === "player" && carried();
    if (!owed || owed.game !== state.game) { return; }
    forget();
    game.resend(owed.moves);
  });
});

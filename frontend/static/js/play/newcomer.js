// What a first visit gets: the offer of a guided game, and boards that need no guess.

/** @param {Mines.Game} game */
Mines.welcome = function (game) {
  "use strict";
  var offer = game.part("intro");
  offer.hidden = Boolean(Mines.preferences.get("introSeen"));
  game.part("intro-done").addEventListener("click", function (event) {
    Mines.preferences.set("introSeen", true);
    offer.hidden = true;
    if (!event.detail) { game.cursor.focus(); }
  });
  // It stays until the next visit: taking it away would move the board under a quick restart.
  game.on("status", function (status) {
    if (status === "won" && !Mines.preferences.get("introSeen")) { Mines.preferences.set("introSeen", true); }
  });
};

/**
 * The board for a page that has no game.
 * @param {Mines.Game} game
 * @param {Wire.PlayBoot} boot
 */
Mines.firstBoard = function (game, boot) {
  "use strict";
  var board = Mines.rememberedBoard(boot.presets);
  var preferences = Mines.preferences;
  if (!boot.is_newcomer || preferences.has("noGuess")) { return board; }
  // Not before there is a game, or each of the two requests would make a guest of its own.
  game.on("snapshot", function () {
    if (!preferences.has("noGuess")) { preferences.set("noGuess", true); }
  });
  return Object.assign(board, { no_guess: true });
};

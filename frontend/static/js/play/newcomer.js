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
 * Takes in the server's word on whether this is a newcomer. It is no choice, so no preference.
 * @param {Wire.PlayBoot} boot
 * @returns {boolean} Whether the page came with an untouched newcomer's board, for somebody who has
 *   since logged in and is none.
 */
Mines.heedNewcomer = function (boot) {
  "use strict";
  if (boot.no_guess_by_default === null) { return false; }
  Mines.noGuessByDefault(boot.no_guess_by_default);
  var came = boot.snapshot;
  return Boolean(came && came.status === "ready" && came.no_guess && !Mines.rememberedBoard(boot.presets).no_guess);
};

// The Dig and Flag switch, which says what a tap does.
Mines.extendGame(function (game) {
  "use strict";

  game.setFlagMode = function (flags) {
    game.actions.flagMode = flags;
    game.part("dig").setAttribute("aria-pressed", String(!flags));
    game.part("flag").setAttribute("aria-pressed", String(flags));
  };

  game.part("dig").addEventListener("click", game.setFlagMode.bind(null, false));
  game.part("flag").addEventListener("click", game.setFlagMode.bind(null, true));
});

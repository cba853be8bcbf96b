// Starts the play page.
(function () {
  "use strict";
  var boot = Mines.pageData("boot");
  var game = Mines.mountGame(document.getElementById("game"));
  var maker = Mines.createGameMaker(game, boot.presets);
  var part = game.part;

  Mines.setServerTime(boot.now_ms);
  Mines.createBoardPicker(game, boot.presets, maker.replace);
  Mines.keepTally(game);
  Mines.shareGame(game);
  if (part("gap-bar")) { Mines.keepPace(game); }
  if (part("intro")) { Mines.welcome(game); }
  if (part("unfinished")) { Mines.listUnfinished(game); }

  game.on("snapshot", function (state) {
    if (/^\/games\//.test(location.pathname) && state.url !== location.pathname) {
      history.replaceState(null, "", state.url);
    }
  });

  if (boot.follow) { Mines.followPlayer(game, boot.follow); }
  if (!Mines.heedNewcomer(boot) && boot.game) {
    game.open(boot.game, boot.snapshot);
  } else if (!boot.follow) {
    maker.startWith(Mines.rememberedBoard(boot.presets));
  }
}());

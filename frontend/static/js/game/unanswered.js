// A flag or a restart shows at once. It fades if the server is slow to confirm it.
Mines.extendGame(function (game) {
  "use strict";
  var PROMPT_MS = 250;
  var timer = null;
  var isLate = false;

  function show(late) {
    isLate = late;
    game.board.mark("unconfirmed", late ? game.view().flagged : []);
    game.board.frame.classList.toggle("unconfirmed", late && game.view().restarting);
  }

  game.on("change", function (view) {
    var isWaiting = view.restarting || view.flagged.length > 0;
    if (isLate) { show(isWaiting); }
    if (!isWaiting) {
      clearTimeout(timer);
      timer = null;
    } else if (timer === null) {
      timer = setTimeout(show, PROMPT_MS, true);
    }
  });
});

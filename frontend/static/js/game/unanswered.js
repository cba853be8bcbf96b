// A flag, a number or a restart shows at once. It fades if the server is slow to confirm it.
Mines.extendGame(function (game) {
  "use strict";
  var PROMPT_MS = 250;
  // Past this, a round trip is trouble and not distance.
  var LONGEST_PING_MS = 500;
  var pingMs = 0;
  var timer = null;
  var isLate = false;

  function show(late) {
    var view = game.view();
    isLate = late;
    game.board.mark("unconfirmed", late ? view.flagged.concat(view.early) : []);
    game.board.frame.classList.toggle("unconfirmed", late && view.restarting);
  }

  function stopWaiting() {
    clearTimeout(timer);
    timer = null;
    if (isLate) { show(false); }
  }

  function watch(view) {
    if (!view.restarting && !view.flagged.length && !view.early.length) { return stopWaiting(); }
    if (isLate) { show(true); }
    if (timer === null) { timer = setTimeout(show, pingMs + PROMPT_MS, true); }
  }

  game.on("change", watch);
  game.on("latency", function (ms) { pingMs = Math.min(ms, LONGEST_PING_MS); });
  // A quick player far away always has some move on its way. That is no delay while answers come.
  game.on("message", function (message, move) {
    if (!move) { return; }
    stopWaiting();
    watch(game.view());
  });
});

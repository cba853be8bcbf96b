// Asks the server for numbers ahead, once its answers are seen to miss the next frame.
Mines.extendGame(function (game) {
  "use strict";
  var FRAME_MS = 20;
  // One slow answer may only mean that the page was busy, as it is while it loads.
  var SLOW_PINGS = 2;
  var slowPings = 0;
  var hasAsked = false;

  function askIfFar() {
    if (!hasAsked && slowPings >= SLOW_PINGS) { hasAsked = game.send({ type: "lookahead" }); }
  }

  game.on("latency", function (ms) {
    var state = game.state();
    if (!state || state.role !== "player") { return; }
    slowPings = ms > FRAME_MS ? slowPings + 1 : 0;
    if (slowPings > 0 && slowPings < SLOW_PINGS) { game.ping(); }
    askIfFar();
  });
  game.on("connection", function () {
    hasAsked = false;
    askIfFar();
  });
});

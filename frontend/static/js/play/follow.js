/**
 * Keeps to a player's current game. `next_game` brings the usual restart at once; asking now
 * and then finds a game begun any other way.
 * @param {Object} game
 * @param {string} username
 */
Mines.followPlayer = function (game, username) {
  "use strict";
  var path = "/api/players/" + encodeURIComponent(username) + "/live";

  function ask() {
    var before = game.address();
    Mines.request("GET", path, null, function (error, live) {
      // An answer that a `next_game` has overtaken is stale.
      if (!error && game.address() === before) {
        if (live.game) { game.open(live.game); } else { leave(); }
      }
      setTimeout(ask, game.address() && game.state() && game.state().status === "playing" ? 4000 : 2000);
    });
  }

  function wait(waiting) {
    game.root.hidden = waiting;
    document.getElementById("between-games").hidden = !waiting;
  }

  function leave() {
    game.close();
    wait(true);
  }

  game.on("game", function () { wait(false); });
  game.on("connection", function (connection) {
    if (connection === "online") { wait(false); }
    if (connection === "gone") { leave(); }
  });
  wait(true);
  setTimeout(ask, 2000);
};

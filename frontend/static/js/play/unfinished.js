/**
 * Keeps the list of other unfinished games true: it holds no game that is on show or has ended.
 * @param {Object} game
 */
Mines.listUnfinished = function (game) {
  "use strict";
  var card = game.part("unfinished");

  function keepOnly(isKept) {
    card.querySelectorAll("[data-game]").forEach(function (row) { if (!isKept(row.dataset.game)) { row.remove(); } });
    card.hidden = !card.querySelector("[data-game]");
  }

  game.on("game", function (state) { keepOnly(function (id) { return id !== state.game; }); });
  document.addEventListener("visibilitychange", function () {
    if (document.hidden) { return; }
    card.querySelectorAll("[data-game]").forEach(function (row) {
      Mines.request("GET", "/api/games/" + row.dataset.game, null, function (error, snapshot) {
        var isOver = error ? error.status === 404 : snapshot.result;
        if (isOver) { keepOnly(function (id) { return id !== row.dataset.game; }); }
      });
    });
  });
};

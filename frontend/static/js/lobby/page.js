// Starts the lobby. A card keeps its place for as long as it is shown, and so keeps the focus.
(function () {
  "use strict";
  var feed = Mines.createLobbyFeed("/ws/lobby/", document.getElementById("connection"));
  var freeze = document.getElementById("freeze");
  var ghost = Mines.suggestGhost("");
  var games = {};
  var shown = {};
  var serverTime = null;

  function paint(id) { shown[id].show(games[id], serverTime()); }

  /** Newcomers take the places of the games that have left, and then go at the end. */
  function arrange(list, ids) {
    var leaving = Array.from(list.children).filter(function (card) { return ids.indexOf(card.dataset.game) < 0; });
    ids.forEach(function (id) {
      shown[id] = shown[id] || Mines.createMiniature(document.getElementById("miniature"));
      paint(id);
      if (shown[id].card.parentNode !== list) { list.insertBefore(shown[id].card, leaving.shift() || null); }
    });
    Array.from(list.children).forEach(function (card) {
      if (ids.indexOf(card.dataset.game) < 0) { card.remove(); }
    });
    list.parentNode.hidden = !ids.length;
  }

  feed.on("miniature", function (game) {
    games[game.id] = game;
    if (shown[game.id]) { paint(game.id); }
  });

  feed.on("lineup", function (lineup) {
    var ids = lineup.friends.concat(lineup.others);
    var focused = document.activeElement;
    var place = Array.from(document.querySelectorAll(".miniature a")).indexOf(focused);
    serverTime = Mines.stopwatch(lineup.now_ms);
    arrange(document.getElementById("friends"), lineup.friends);
    arrange(document.getElementById("others"), lineup.others);
    Object.keys(games).forEach(function (id) {
      if (ids.indexOf(id) >= 0) { return; }
      if (shown[id]) { shown[id].stop(); }
      delete shown[id];
      delete games[id];
    });
    document.getElementById("quiet").hidden = ids.length > 0;
    ghost.offer(!ids.length);
    if (place >= 0 && document.activeElement !== focused) {
      var links = document.querySelectorAll(".miniature a");
      (links[Math.min(place, links.length - 1)] || document.querySelector("#quiet h2")).focus({ preventScroll: true });
    }
  });

  freeze.addEventListener("click", function () {
    var still = freeze.getAttribute("aria-pressed") !== "true";
    freeze.setAttribute("aria-pressed", still);
    feed.hold(still);
    if (still) { Object.keys(shown).forEach(function (id) { shown[id].stop(); }); }
  });
}());

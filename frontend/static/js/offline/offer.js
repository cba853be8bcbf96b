// Offers practice while the connection is down, if this browser can open it without one.
Mines.extendGame(function (game) {
  "use strict";
  // Most breaks are over sooner.
  var PATIENCE_MS = 2000;
  var link = /** @type {HTMLAnchorElement} */ (game.part("practice"));
  var timer = 0;

  function offer() {
    var address = Mines.offline.practiceAddress();
    if (!address) { return; }
    link.href = address + "#game=" + encodeURIComponent(location.pathname + location.search);
    link.hidden = false;
  }

  game.on("connection", function (connection) {
    if (connection === "offline") {
      timer = timer || setInterval(offer, PATIENCE_MS);
      return;
    }
    clearInterval(timer);
    timer = 0;
    link.hidden = true;
  });
});

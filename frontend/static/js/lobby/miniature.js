/**
 * One game's card in the lobby. A screen reader gets its words, and not its cells.
 * @param {HTMLTemplateElement} template
 */
Mines.createMiniature = function (template) {
  "use strict";
  var ENDINGS = { won: ["Cleared", "success"], lost: ["Mine hit", "error"] };
  var MODES = { coop: ["Co-op", ""], race: ["Race", ""], daily: ["Daily", ""], arena: ["Arena", ""], ghost: ["Ghost race", ""] };
  var card = document.importNode(template.content.firstElementChild, true);
  var board = Mines.createBoard(part("board"));
  var elapsedMs = 0;
  var setClock = Mines.createClock(function (seconds) {
    elapsedMs = seconds * 1000;
    part("clock").textContent = Math.floor(seconds / 60) + ":" + String(seconds % 60).padStart(2, "0");
  });

  function part(name) { return card.querySelector("[data-part='" + name + "']"); }

  function write(name, text) {
    if (part(name).textContent !== text) { part(name).textContent = text; }
  }

  /**
   * @param {Object} game A `miniature` message.
   * @param {number} now The server's clock.
   */
  function show(game, now) {
    var badge = ENDINGS[game.status] || MODES[game.mode] || ["", ""];
    var isWhole = game.board.length === game.rows && game.board[0].length === game.cols;
    var label = game.label === "Custom" ? game.rows + " × " + game.cols : game.label;
    card.dataset.game = game.id;
    card.dataset.status = game.status;
    board.show(game.board);
    part("names").href = game.url;
    part("names").setAttribute("aria-label", "Watch " + game.names.join(", ") + ": " + label);
    part("badge").className = "badge " + badge[1];
    part("badge").hidden = !badge[0];
    part("progress").value = game.percent;
    part("watchers").parentNode.hidden = !game.watchers;
    write("names", game.names.join(", "));
    write("badge", badge[0]);
    write("label", label + (isWhole ? "" : ", close up"));
    write("percent", game.percent + "%");
    write("watchers", String(game.watchers));
    setClock(game.time_ms === null ? Math.max(0, now - game.clock_zero_ms) : game.time_ms, game.time_ms === null);
  }

  return { card: card, show: show, stop: function () { setClock(elapsedMs, false); } };
};

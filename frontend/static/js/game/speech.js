// What a screen reader is told: one short sentence a move, and more on request.
Mines.extendGame(function (game) {
  "use strict";
  var cells = Mines.cells;
  var DIRECTIONS = [["above left", "above", "above right"], ["left", "", "right"], ["below left", "below", "below right"]];
  var SENTENCES = { flag: "Flagged", unflag: "Flag removed", pause: "Paused", resume: "Resumed", abandon: "Game abandoned" };

  // A new node each time, so that the same sentence twice is read twice.
  game.announce = function (sentence) {
    game.part("speech").replaceChildren(Mines.element("p", "", sentence));
  };

  function describe(diff) {
    var opened = cells.openedBy(diff);
    if (diff.status === "won") { return "Board cleared in " + (diff.elapsed_ms / 1000).toFixed(1) + " seconds"; }
    if (diff.status === "lost") { return "Mine hit, game over"; }
    if (SENTENCES[diff.kind]) { return SENTENCES[diff.kind]; }
    if (/X/.test(diff.cells)) { return "Mine hit" + (/race|arena/.test(game.state().mode) ? "" : ", lives left: " + diff.lives_left); }
    return Mines.plural(opened, "cell") + " opened" + (opened === 1 ? ": " + cells.name(diff.cells[0][2]) : "");
  }

  game.on("diff", function (diff, mine) {
    var seat = !mine && (game.state().seats || []).find(function (each) { return each.seat === diff.seat; });
    // A busy team's every move would drown out a player's own.
    var chatter = !mine && game.state().role === "player" && /reveal|chord|flag/.test(diff.kind) && !diff.result;
    if (!chatter) { game.announce((seat ? seat.name + ": " : "") + describe(diff)); }
  });
  game.on("ack", function (ack, move) {
    if (move && move.type === "chord") { game.announce("Nothing opened"); }
  });
  game.on("snapshot", function (snapshot) {
    if (snapshot.id) { game.announce("Fresh board, " + Mines.plural(snapshot.mines, "mine")); }
  });

  game.keys.a = function (cell) {
    var board = game.view().board;
    game.announce(cells.area(board, cell).map(function (other) {
      var direction = DIRECTIONS[other[0] - cell[0] + 1][other[1] - cell[1] + 1];
      return direction && direction + " " + cells.name(cells.at(board, other));
    }).filter(Boolean).join(", "));
  };
  game.keys.s = function () {
    game.announce("Mines left: " + game.part("counter").textContent + ". Hidden cells: " +
      cells.count(game.view().board, /#/g) + ". Seconds: " + game.part("timer").textContent + ".");
  };
});

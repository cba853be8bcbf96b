/**
 * Lays the exact chance of a mine over a replay's hidden cells, asking the server as it goes.
 * @param {Object} player
 * @param {Object} timeline
 * @param {function(string)} report Told why there are no odds, or "".
 * @returns {function(boolean)} Turns the overlay on or off.
 */
Mines.createOddsOverlay = function (player, timeline, report) {
  "use strict";
  var REST_MS = 250;
  var board = player.board;
  var isOn = false;
  var asking = false;
  var known = { position: -1 };

  /** Flags change no odds, so the last move that opened something stands for those after it. */
  function wanted() {
    var position = player.position();
    while (position && !/reveal|chord/.test(timeline.moves[position - 1].kind)) { position -= 1; }
    return position;
  }

  /** Never 0 or 100 unless it is certain. */
  function percent(risk) {
    return risk === 0 || risk === 1 ? risk * 100 : Math.max(1, Math.min(99, Math.round(risk * 100)));
  }

  function label(element, risk) {
    var text = risk === null ? undefined : String(percent(risk));
    if (element.dataset.odds === text) { return; }
    if (text) {
      element.dataset.odds = text;
      element.title = text + "% chance of a mine";
    } else {
      element.removeAttribute("data-odds");
      element.removeAttribute("title");
    }
  }

  function paint() {
    var risks = isOn && known.risks;
    board.sheet.classList.toggle("stale-odds", known.position !== wanted());
    player.lines().forEach(function (line, row) {
      line.split("").forEach(function (character, col) {
        var shows = risks && !Mines.cells.isOpen(character) && character !== "X";
        label(board.element([row, col]), shows ? risks[row][col] : null);
      });
    });
    report(isOn && known.position === wanted() && known.error || "");
  }

  function ask() {
    if (!isOn || asking) { return; }
    var position = wanted();
    if (position === known.position) { return; }
    asking = true;
    Mines.request("GET", "/api/games/" + timeline.game + "/probabilities?move=" + position, null, function (error, answer) {
      known = { position: position, risks: !error && answer.probabilities, error: error && error.message };
      paint();
      setTimeout(function () {
        asking = false;
        ask();
      }, REST_MS);
    });
  }

  player.on("move", function () {
    if (isOn) { paint(); }
    ask();
  });

  return function (on) {
    isOn = on;
    if (known.error) { known = { position: -1 }; }
    paint();
    ask();
  };
};

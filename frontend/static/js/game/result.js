// The panel that an ended game gets.
Mines.extendGame(function (game) {
  "use strict";
  var TITLES = { won: "Board cleared", lost: "Game over", abandoned: "Not finished" };
  var part = game.part;

  function story(state) {
    var isOwn = state.role === "player" && state.seats.length < 2;
    var time = Mines.formatTime(state.result.time_ms);
    if (state.status === "won") { return (isOwn ? "You opened every safe cell in " : "Every safe cell was opened in ") + time + "."; }
    return state.status === "lost" ? (isOwn ? "You opened a mine." : "A mine was opened.") : "";
  }

  function showFold() { part("figures").open = Mines.preferences.get("figuresOpen"); }

  showFold();
  Mines.preferences.on("figuresOpen", showFold);
  part("figures").addEventListener("toggle", function () {
    var isOpen = part("figures").open;
    if (isOpen !== Mines.preferences.get("figuresOpen")) { Mines.preferences.set("figuresOpen", isOpen); }
  });

  game.on("change", function (view, state) {
    var result = !view.restarting && state.result;
    part("result").hidden = part("to-result").hidden = !result;
    if (!result) { return; }
    Mines.showFigures(part, result);
    // Against a ghost, clearing the board is not yet winning.
    var youWon = state.status === "won" && state.role === "player" && state.mode !== "ghost";
    part("result-title").textContent = youWon ? "You won!" : TITLES[state.status];
    part("story").textContent = story(state);
    // Only a player's best is on the leaderboard. Any other win's `rank` is where it would stand.
    part("rank").hidden = !(result.rank && result.personal_best);
    part("not-best").hidden = !result.rank || result.personal_best;
    part("rank-number").textContent = "Rank " + result.rank;
    // A newcomer does not know that their no-guess win has a leaderboard of its own.
    part("rank-board").textContent = (state.no_guess ? "no-guess " : "") + "leaderboard";
    part("rank-board").href = "/leaderboards/" + state.difficulty + "/" + (state.no_guess ? "?no_guess=true" : "");
    part("unranked").textContent = state.status === "won" && result.unranked_because || "";
    part("best").hidden = !result.personal_best;
    part("flagless").hidden = !(state.status === "won" && result.flagless);
    part("legend").hidden = state.status !== "lost";
    part("again").hidden = !game.actions.can("new");
  });

  // The page never scrolls by itself, which would move the board under a quick restart.
  part("to-result").addEventListener("click", function () {
    part("result-title").focus({ preventScroll: true });
    part("result").scrollIntoView({ block: part("result").offsetHeight > innerHeight ? "start" : "nearest" });
  });
  part("again").addEventListener("click", function (event) {
    game.actions.restart();
    // The button is gone now, so a keyboard needs somewhere to be.
    if (event.detail) { part("hud").parentNode.scrollIntoView({ block: "nearest" }); } else { game.cursor.focus(); }
  });
});

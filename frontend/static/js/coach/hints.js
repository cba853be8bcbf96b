// The Hint button. Each press tells more: that there is a safe move, its clues, then the cell.
Mines.extendGame(function (game) {
  "use strict";
  var WARNING = "A hint takes this game off the leaderboards.";
  // The server ends its sentence with this, as the board stood when it was asked.
  var UNFLAG = " Take the flag off this cell to open it.";
  var part = game.part;
  var stage = ""; // "warning", "waiting", "exists", "clues", "cell" or "guess"
  var hint = null;
  var BOUNCE_MS = 250;
  var keyAt = -Infinity;
  var isByKey = false;

  function show(next, sentence, more, spoken) {
    var isShown = /clues|cell/.test(next);
    var hadFocus = part("hint-panel").contains(document.activeElement);
    stage = next;
    part("hint-panel").hidden = !next;
    part("hint-sentence").textContent = sentence || "";
    part("hint-more").textContent = more || "";
    part("hint-more").hidden = !more;
    game.size.fit();
    game.board.mark("hint-clue", isShown ? hint.clues : []);
    game.board.mark("hint-mine", next === "cell" ? hint.mines : []);
    game.board.mark("hint-safe", next === "cell" ? hint.safe : []);
    game.board.mark("hint-best", next === "guess" ? [hint.best.cell] : []);
    var cell = next === "guess" ? hint.best.cell : next === "cell" ? hint.safe[0] : isShown && hint.clues[0];
    // The keyboard is left on the answer, where Enter opens it.
    if (cell && !more) { game.cursor.moveTo(cell); }
    if (hadFocus && !more) { (next === "waiting" ? part("hint") : game.cursor).focus(); }
    if (cell && !more && isByKey) { game.cursor.focus(); }
    if (!next) { return; }
    if (cell) { game.board.bringIntoSight(cell); }
    part("hint-panel").scrollIntoView({ block: "nearest" });
    game.announce(sentence + (spoken || "") + (more ? " Hint again: " + more + "." : ""));
  }

  function close() { if (stage) { show(""); } }

  function showClues() {
    // A blank cell proves its neighbours safe unaided, so it is never one of several clues.
    var isBlank = hint.clues.length === 1 && Mines.cells.at(game.state().board, hint.clues[0]) === "0";
    var marked = isBlank ? "marked blank cell" : Mines.plural(hint.clues.length, "marked number");
    var grounds = hint.clues.length ? ["the " + marked] : [];
    if (hint.uses_mine_count) { grounds.push("the count of mines left"); }
    var where = hint.clues.length ? " At " + Mines.nameCells(hint.clues) + "." : "";
    show("clues", "Look at " + grounds.join(" and ") + ".", "Show the cell", where);
  }

  function explanation() {
    var isFlagged = Mines.cells.at(game.view().board, hint.safe[0]) === "F";
    return hint.sentence.replace(UNFLAG, "") + (isFlagged ? UNFLAG : "");
  }

  function advance(byKey) {
    var state = game.state();
    isByKey = byKey;
    if (!game.actions.can("hint") || !game.actions.live() || stage === "waiting") { return; }
    if (stage === "exists") { return showClues(); }
    if (stage === "clues") { return show("cell", explanation(), "", " Safe: " + Mines.nameCells(hint.safe) + "."); }
    if (hint && /cell|guess/.test(stage)) { return close(); }
    var unranks = state.mode === "solo" && state.difficulty !== "custom" && !state.hinted;
    if (unranks && !stage && game.view().status === "playing") { return show("warning", WARNING, "Use a hint"); }
    show("waiting", "Looking…");
    game.move("hint");
  }

  game.on("hint", function (answer) {
    game.state().hinted = true;
    if (stage !== "waiting") { return; }
    hint = answer;
    if (hint.best) { return show("guess", hint.sentence, "", " It is at " + Mines.nameCells([hint.best.cell]) + "."); }
    show("exists", "There is a safe move. No need to guess.", "Show the clues");
  });
  game.on("message", function (message, move) {
    if (move && move.type === "hint" && message.type !== "hint") { close(); }
  });
  game.on("diff", function (diff, mine) {
    // A teammate's move leaves a proof standing, unless it opens the very cell.
    var stands = !mine && hint && hint.safe.length && /[#F]/.test(Mines.cells.at(game.state().board, hint.safe[0]));
    if (Mines.cells.openedBy(diff) && stage !== "waiting" && !stands) { close(); }
  });
  game.on("game", function () {
    close();
    hint = null;
  });
  game.on("change", function () {
    var live = game.actions.live();
    part("hint").hidden = !game.actions.can("hint") || Boolean(game.state().result);
    part("hint").disabled = !live;
    if (!live) { close(); }
    if (stage === "cell") { part("hint-sentence").textContent = explanation(); }
  });

  // A key that bounces must not accept the warning that it has just brought up.
  game.keys.h = function () {
    var bounces = stage === "warning" && performance.now() - keyAt < BOUNCE_MS;
    keyAt = performance.now();
    if (!bounces) { advance(true); }
  };
  part("hint").addEventListener("click", advance.bind(null, false));
  part("hint-more").addEventListener("click", advance.bind(null, false));
  part("hint-close").addEventListener("click", close);
  game.root.addEventListener("keydown", function (event) { if (event.key === "Escape") { close(); } });
});

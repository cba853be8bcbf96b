/**
 * Choosing a board: in Settings, or by the shortcuts beside the game.
 * @param {Object} game
 * @param {Object[]} presets
 * @param {function(Object, function(?{message: string}))} start Replaces the game on show.
 */
Mines.createBoardPicker = function (game, presets, start) {
  "use strict";
  var SIZES = ["rows", "cols", "mines"];
  var preferences = Mines.preferences;
  var part = game.part;
  var form = part("board-form");
  var fields = Mines.boardForm(form, preset);
  var busy = false;

  function preset(key) {
    return presets.find(function (each) { return each.key === key; });
  }

  function remember(board) {
    preferences.set("difficulty", board.difficulty || "custom");
    preferences.set("noGuess", Boolean(board.no_guess));
    if (!board.difficulty) { SIZES.forEach(function (name) { preferences.set(name, board[name]); }); }
  }

  function choose(board, showError) {
    if (busy) { return; }
    busy = true;
    game.emit("replacing");
    start(board, function (error) {
      busy = false;
      if (error) { return showError(error.message); }
      remember(board);
      fields.write(Object.assign({}, preset(board.difficulty), board));
      part("settings").close();
    });
  }

  function fillForm() {
    fields.write(game.state());
    part("board-error").textContent = "";
  }

  function showInForm(message) {
    if (part("settings").open) { part("board-error").textContent = message; } else { keptTheBoard(message); }
  }

  function keptTheBoard(reason) { Mines.toast("The board is unchanged. " + reason); }

  // Closing gives up no game that is under way: that takes a button which says so.
  function offer(board) {
    var known = preset(board.difficulty);
    var toast = Mines.toast("This game goes on.");
    var id = game.state().game;
    var button = Mines.element("button", "button small", "Start " + (known ? known.label : "the custom board") + " instead");
    toast.classList.add("cluster");
    toast.appendChild(button).addEventListener("click", function () {
      toast.remove();
      if (game.state().game === id) { choose(board, keptTheBoard); }
    });
  }

  form.addEventListener("submit", function (event) {
    event.preventDefault();
    if (fields.problem()) { return showInForm(fields.problem()); }
    choose(fields.read(), showInForm);
  });

  part("settings").addEventListener("close", function () {
    if (fields.isChanged() && !busy) {
      game.emit("replacing");
      if (fields.problem()) {
        keptTheBoard(fields.problem());
      } else if (/playing|paused/.test(game.view().status)) {
        offer(fields.read());
      } else {
        choose(fields.read(), keptTheBoard);
      }
    }
    fillForm();
  });

  part("presets").addEventListener("click", function (event) {
    if (event.target.value) { choose({ difficulty: event.target.value, no_guess: game.state().no_guess }, Mines.toast); }
  });

  game.on("snapshot", function (state) {
    var known = preset(state.difficulty);
    form.hidden = part("presets").hidden = !game.actions.can("new");
    var name = (known ? known.label : "Custom") + (state.no_guess ? ", no-guess" : "");
    name += { imported: ", imported", layout: ", from a file", ghost: ", against a ghost" }[state.mode] || "";
    part("board-name").textContent = state.mode === "archive" ? "A past daily, unranked" : name;
    part("board-size").textContent = state.rows + " × " + state.cols + ", " + Mines.plural(state.mines, "mine");
    part("presets").querySelectorAll("button").forEach(function (button) {
      button.setAttribute("aria-pressed", button.value === state.difficulty);
    });
    if (!part("settings").open) { fillForm(); }
  });
};

/** For whoever has made no choice. Kept in the browser for practice. @param {boolean=} isOn Sets it. */
Mines.noGuessByDefault = (function () {
  "use strict";
  var NAME = "no-guess-by-default";
  var value = Mines.stored("localStorage", NAME) === true;
  return function (isOn) {
    if (isOn !== undefined) { Mines.store("localStorage", NAME, value = isOn); }
    return value;
  };
}());

/** @returns {Object} The board that was last chosen. */
Mines.rememberedBoard = function (presets) {
  "use strict";
  var get = Mines.preferences.get;
  var isPreset = presets.some(function (each) { return each.key === get("difficulty"); });
  var size = isPreset ? { difficulty: get("difficulty") } : { rows: get("rows"), cols: get("cols"), mines: get("mines") };
  return Object.assign({ no_guess: Mines.preferences.has("noGuess") ? get("noGuess") : Mines.noGuessByDefault() }, size);
};

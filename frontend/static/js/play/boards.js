/**
 * Choosing a board: in Settings, or by the shortcuts beside the game.
 * @param {Object} game
 * @param {Object[]} presets
 * @returns {{startRemembered: function()}}
 */
Mines.createBoardPicker = function (game, presets) {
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

  function create(board, done) {
    var current = game.address();
    var keeps = current ? { replaces: current.id, no_wider: true } : {};
    busy = true;
    Mines.request("POST", "/api/games", Object.assign(keeps, board), function (error, created) {
      busy = false;
      if (!error) { game.open(created); }
      done(error);
    });
  }

  function remember(board) {
    preferences.set("difficulty", board.difficulty || "custom");
    preferences.set("noGuess", Boolean(board.no_guess));
    if (!board.difficulty) { SIZES.forEach(function (name) { preferences.set(name, board[name]); }); }
  }

  function remembered() {
    var board = { no_guess: preferences.get("noGuess") };
    if (preset(preferences.get("difficulty"))) {
      board.difficulty = preferences.get("difficulty");
    } else {
      SIZES.forEach(function (name) { board[name] = preferences.get(name); });
    }
    return board;
  }

  function choose(board, showError) {
    if (busy) { return; }
    busy = true;
    game.emit("replacing");
    if (!game.address()) { game.close(); } // drops clicks that were kept for a board of another size
    game.privacy.whenSaved(function (unsaved) {
      busy = false;
      if (unsaved) { return showError(unsaved.message); }
      create(board, function (error) {
        if (error) { return showError(error.message); }
        remember(board);
        fields.write(Object.assign({}, preset(board.difficulty), board));
        part("settings").close();
      });
    });
  }

  function startWith(board) {
    var shape = preset(board.difficulty) || board;
    game.expect({
      difficulty: board.difficulty, no_guess: board.no_guess, rows: shape.rows, cols: shape.cols, mines: shape.mines
    });
    create(board, function retry(error) {
      if (!error) { return; }
      if (/400|422/.test(error.status) && board.difficulty !== presets[0].key) {
        return startWith({ difficulty: presets[0].key });
      }
      game.emit("error", error);
      game.emit("connection", "offline");
      setTimeout(function () { if (!game.address()) { create(board, retry); } }, 3000);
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
    part("board-name").textContent = (known ? known.label : "Custom") + (state.no_guess ? ", no-guess" : "");
    part("board-size").textContent = state.rows + " × " + state.cols + ", " + Mines.plural(state.mines, "mine");
    part("presets").querySelectorAll("button").forEach(function (button) {
      button.setAttribute("aria-pressed", button.value === state.difficulty);
    });
    if (!part("settings").open) { fillForm(); }
  });

  return { startRemembered: function () { startWith(remembered()); } };
};

/**
 * Has the server make the play page's games.
 * @param {Mines.Game} game
 * @param {Wire.Preset[]} presets
 * @returns {Mines.GameMaker}
 */
Mines.createGameMaker = function (game, presets) {
  "use strict";
  var RETRY_MS = 3000;
  var isCreating = false;
  /** @type {(() => void) | null} */
  var whenCreated = null;

  /** @param {Mines.BoardChoice} board @param {(error: ?Mines.RequestError) => void} done */
  function create(board, done) {
    var current = game.address();
    var keeps = current ? { replaces: current.id, no_wider: true } : {};
    isCreating = true;
    Mines.request("POST", "/api/games", Object.assign(keeps, board), function (error, /** @type {Wire.GameLink=} */ created) {
      var next = whenCreated;
      isCreating = false;
      whenCreated = null;
      if (created) { game.open(created); }
      done(error);
      if (next) { next(); }
    });
  }

  /** @type {Mines.StartBoard} */
  function replace(board, done) {
    if (isCreating) {
      whenCreated = replace.bind(null, board, done);
      return;
    }
    if (!game.address()) { game.close(); } // drops clicks that were kept for a board of another size
    game.privacy.whenSaved(function (unsaved) { if (unsaved) { done(unsaved); } else { create(board, done); } });
  }

  /** @param {Mines.BoardChoice} board */
  function startWith(board) {
    var shape = presets.find(function (each) { return each.key === board.difficulty; }) || board;
    game.expect({ difficulty: board.difficulty, no_guess: board.no_guess, rows: shape.rows, cols: shape.cols, mines: shape.mines });
    create(board, function retry(error) {
      if (!error) { return; }
      if ([400, 422].includes(error.status) && board.difficulty !== presets[0].key) {
        return startWith({ difficulty: presets[0].key });
      }
      game.emit("error", error);
      game.emit("connection", "offline");
      setTimeout(function () { if (!game.address() && !isCreating) { create(board, retry); } }, RETRY_MS);
    });
  }

  return { replace: replace, startWith: startWith };
};

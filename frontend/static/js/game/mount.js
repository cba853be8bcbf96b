(function () {
  "use strict";

  /**
   * Brings _game.html to life. Give it a game with `open`.
   * @param {HTMLElement} root
   * @param {Function=} createSocket For a game that no server plays.
   * @returns {Object} A session, with `root`, `part`, `board`, `size`, `actions` and `keys`.
   */
  Mines.mountGame = function (root, createSocket) {
    var game = Mines.createSession(createSocket || Mines.createSocket, Mines.request);
    var measured = "";

    function space() {
      var room = Mines.measureSpace(root, game.board.frame, game.part("bar"));
      var panel = game.part("hint-panel");
      // Where a hint opens under the bar, the board makes way for it.
      if (getComputedStyle(panel).getPropertyValue("--under-board")) { room.lent = panel.offsetHeight; }
      return room;
    }

    game.root = root;
    game.part = function (name) { return root.querySelector("[data-part='" + name + "']"); };
    game.board = Mines.createBoard(game.part("board"));
    game.size = Mines.fitBoard(game.board, space);
    game.actions = Mines.createActions(game);
    game.keys = {};

    // A game may be mounted while hidden, and what is around its board may wrap or appear.
    var around = ["hud", "notice", "bar"].map(game.part);
    var sizes = new ResizeObserver(function () {
      var now = root.clientWidth + ":" + around.map(function (element) { return element.offsetHeight; });
      if (now !== measured) { requestAnimationFrame(game.size.fit); }
      measured = now;
    });
    around.concat(root).forEach(function (element) { sizes.observe(element); });

    game.on("change", function (view, state) {
      root.dataset.status = view.status;
      root.dataset.role = state.role;
      game.board.show(view.board);
      game.board.mark("waiting", view.waiting);
    });
    game.on("next_game", function (next) {
      if (!game.view().restarting) { game.open({ id: next.game, url: next.url, socket: next.socket }); }
    });
    game.on("error", function (error) {
      // A click that was on its way when the game stopped is nobody's mistake.
      if (error.id && error.code !== "game_over" && error.code !== "paused") { Mines.toast(error.message); }
    });
    Mines.applyExtensions(game);
    return game;
  };
}());

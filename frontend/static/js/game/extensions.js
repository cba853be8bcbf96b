// The features that add themselves to a game, or to a lesson's or a puzzle's board.
(function () {
  "use strict";
  /** @type {Array<(game: Mines.Game) => void>} */
  var extensions = [];

  Mines.extendGame = function (extend) { extensions.push(extend); };

  Mines.applyExtensions = function (game) {
    extensions.forEach(function (extend) { extend(/** @type {Mines.Game} */ (game)); });
  };
}());

/**
 * What to show: the server's state, with the unanswered moves laid over it. Pure.
 * @param {Object} state The last snapshot, with the diffs since.
 * @param {Object[]} pending
 * @returns {{board: string[], status: string, waiting: number[][], flagged: number[][], restarting: boolean}}
 *   `waiting` are the cells about to open, and `flagged` those whose flag has just been put or taken.
 */
Mines.predict = function (state, pending) {
  "use strict";
  var cells = Mines.cells;
  var view = { board: state.board, status: state.status, waiting: [], flagged: [], restarting: false };

  function isHidden(cell) { return cells.at(view.board, cell) === "#"; }

  function swap(cell, from, to) {
    if (cells.at(view.board, cell) !== from) { return; }
    view.board = cells.patch(view.board, [[cell[0], cell[1], to]]);
    view.flagged.push(cell);
  }

  function chord(cell) {
    var area = cells.area(view.board, cell);
    var flags = cells.count(area.map(cells.at.bind(null, view.board)), /[FX]/g);
    if (String(flags) === cells.at(view.board, cell)) { view.waiting = view.waiting.concat(area.filter(isHidden)); }
  }

  pending.forEach(function (move) {
    var cell = [move.row, move.col];
    if (move.type === "new") {
      view = { board: cells.blank(state.rows, state.cols), status: "ready", waiting: [], flagged: [], restarting: true };
    } else if (move.type === "resume" && view.status === "paused") {
      view.status = "playing";
    } else if (view.status !== "ready" && view.status !== "playing") {
      return;
    } else if (move.type === "pause" && view.status === "playing") {
      view.status = "paused";
    } else if (move.type === "reveal" && isHidden(cell)) {
      view.status = "playing";
      view.waiting.push(cell);
    } else if (move.type === "chord") {
      chord(cell);
    } else if (move.type === "flag" && !view.waiting.some(function (other) { return String(other) === String(cell); })) {
      swap(cell, "#", "F");
    } else if (move.type === "unflag") {
      swap(cell, "F", "#");
    }
  });
  if (view.status === "paused") { view.board = cells.blank(state.rows, state.cols); }
  return view;
};

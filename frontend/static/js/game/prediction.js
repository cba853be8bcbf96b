/**
 * What to show: the server's state, with the unanswered moves laid over it. Pure.
 * Only the server ends a game, so the status is never won or lost ahead of it.
 * @param {Object} state The last snapshot, with the diffs since.
 * @param {Object[]} pending
 * @param {string[]=} ahead The numbers that the server has sent ahead, and `#` elsewhere.
 * @returns {{board: string[], status: string, waiting: number[][], early: number[][], flagged: number[][], restarting: boolean}}
 *   `waiting` are the cells about to open, `early` those shown open from `ahead`, and `flagged`
 *   those whose flag has just been put or taken.
 */
Mines.predict = function (state, pending, ahead) {
  "use strict";
  var blank = Mines.cells.blank(state.rows, state.cols);
  // A paused board stays hidden until the snapshot that follows the resume.
  var known = state.status !== "paused" && ahead || blank;
  var view = viewOf(state.board, state.status, false);

  function viewOf(board, status, restarting) {
    return { board: board, status: status, waiting: [], early: [], flagged: [], restarting: restarting };
  }

  function isWaiting(cell) {
    return view.waiting.some(function (other) { return String(other) === String(cell); });
  }

  function click(type, cell) {
    var after = Mines.rules.click(view.board, known, type, cell);
    if (/flag/.test(type) && after.board !== view.board) { view.flagged.push(cell); }
    if (after.unknown.length) { view.status = "playing"; }
    view.board = after.board;
    view.waiting = view.waiting.concat(after.unknown);
    view.early = view.early.concat(after.opened);
  }

  pending.forEach(function (move) {
    var cell = [move.row, move.col];
    if (move.type === "new") {
      view = viewOf(blank, "ready", true);
      known = blank;
    } else if (move.type === "resume" && view.status === "paused") {
      view.status = "playing";
    } else if (view.status !== "ready" && view.status !== "playing") {
      return;
    } else if (move.type === "pause" && view.status === "playing") {
      view.status = "paused";
    } else if ("row" in move && !(move.type === "flag" && isWaiting(cell))) {
      click(move.type, cell);
    }
  });
  if (view.status === "paused") {
    view.board = blank;
    view.early = [];
  }
  return view;
};

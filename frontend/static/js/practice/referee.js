// A practice game as a plain value, and what each move does to it. It reads no clock and stores nothing.
Mines.referee = (function () {
  "use strict";
  var cells = Mines.cells;
  var layouts = Mines.layouts;
  /** @type {Record<Mines.ClickType, keyof Mines.Split>} */
  var COUNTED_AS = { reveal: "opens", flag: "flags", unflag: "flags", chord: "chords" };

  /** @type {Mines.Referee["begin"]} */
  function begin(kind, deal) {
    return {
      id: Math.random().toString(36).slice(2),
      kind: kind,
      deal: deal,
      under: deal && deal.under,
      board: cells.blank(kind.rows, kind.cols),
      status: "ready",
      seq: 0,
      clicks: 0,
      split: { opens: 0, flags: 0, chords: 0 },
      elapsedMs: 0,
      clockZeroMs: 0,
      usedFlags: false,
      wasPaused: false
    };
  }

  /** It never runs backwards, though the wall clock may. @type {Mines.Referee["elapsedMs"]} */
  function elapsedMs(game, nowMs) {
    return game.status === "playing" ? Math.max(game.elapsedMs, nowMs - game.clockZeroMs) : game.elapsedMs;
  }

  /** @param {Mines.PracticeGame} game @param {Mines.ClickType} type @param {Mines.Cell} cell */
  function click(game, type, cell) {
    if (game.status === "ready" && type === "reveal" && cells.at(game.board, cell) === "#") {
      // A board from the stock is safe only at its starting cell.
      if (game.deal && String(cell) !== String(game.deal.start)) { return; }
      game.under = game.under || layouts.deal(game.kind, cell);
    }
    var under = game.under || cells.blank(game.kind.rows, game.kind.cols);
    var board = Mines.rules.click(game.board, under, type, cell).board;
    game.usedFlags = game.usedFlags || type === "flag" && board !== game.board;
    game.clicks += 1;
    if (game.split) {
      game.split = Object.assign({}, game.split);
      game.split[COUNTED_AS[type]] += 1;
    }
    game.status = Mines.rules.status(board, under);
    game.board = /won|lost/.test(game.status) ? Mines.rules.ending(board, under) : board;
  }

  /** @type {Mines.Referee["play"]} */
  function play(before, move, nowMs) {
    var game = Object.assign({}, before, { elapsedMs: elapsedMs(before, nowMs) });
    if ("row" in move) {
      if (/ready|playing/.test(game.status)) { click(game, move.type, [move.row, move.col]); }
    } else if (move.type === "pause" && game.status === "playing") {
      game.status = "paused";
      game.wasPaused = true;
    } else if (move.type === "resume" && game.status === "paused") {
      game.status = "playing";
    }
    game.clockZeroMs = nowMs - game.elapsedMs;
    game.seq += Number(game.status !== before.status || String(game.board) !== String(before.board));
    return game;
  }

  /** @type {Mines.Referee["figures"]} */
  function figures(game) {
    var under = game.under || game.board;
    return {
      time_ms: game.elapsedMs,
      clicks: game.clicks,
      flagless: !game.usedFlags,
      bbbv: layouts.bbbv(under),
      solved_bbbv: layouts.solvedBbbv(game.board, under)
    };
  }

  /** @type {Mines.Referee["details"]} */
  function details(game) {
    var under = game.under || game.board;
    var ofLayout = { zini: null, openings: layouts.openings(under), islands: layouts.islands(under) };
    return Object.assign(ofLayout, game.split || { opens: null, flags: null, chords: null });
  }

  return { begin: begin, play: play, elapsedMs: elapsedMs, figures: figures, details: details };
}());

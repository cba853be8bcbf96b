/**
 * No-guess boards, which only the server can deal. They are fetched ahead, and kept in this browser.
 * @param {Mines["request"]} request
 * @returns {Mines.Stock}
 */
Mines.createStock = function (request) {
  "use strict";
  var PLAYED_KEPT = 40;
  var TOP_UP_BELOW = 10;
  /** @type {Mines.Shared<Record<string, {fresh: Wire.StockBoard[], played: Wire.StockBoard[], most: number}>>} */
  var shelves = Mines.share("practice-stock", function (stored) { return Object.values(stored).every(isSound); });
  /** @type {Record<string, boolean>} */
  var isToppingUp = {};

  /** @param {?{fresh?: Wire.StockBoard[], played?: Wire.StockBoard[]}} shelf */
  function isSound(shelf) {
    var boards = shelf && Array.isArray(shelf.fresh) && Array.isArray(shelf.played) ? shelf.fresh.concat(shelf.played) : [];
    return boards.length > 0 && boards.every(function (board) {
      return board && Array.isArray(board.start) && /^([a-z\d+/]{2}[a-z\d+/=]{2})+$/i.test(board.layout);
    });
  }

  /** @param {Omit<Wire.Shelf, "boards">} size */
  function shelfOf(size) { return (shelves.get() || {})[Mines.sizeKey(size)]; }

  /** @param {Wire.Shelf} delivery */
  function add(delivery) {
    var all = shelves.get() || {};
    var shelf = shelfOf(delivery) || { fresh: [], played: [] };
    all[Mines.sizeKey(delivery)] = { fresh: shelf.fresh.concat(delivery.boards), played: shelf.played, most: delivery.boards.length };
    shelves.set(all);
  }

  /** @param {Mines.Kind} kind @param {(error: ?Mines.RequestError) => void} done */
  function fetchShelf(kind, done) {
    var query = kind.difficulty === "custom" ?
      "rows=" + kind.rows + "&cols=" + kind.cols + "&mines=" + kind.mines : "difficulty=" + kind.difficulty;
    request("GET", "/api/practice/boards?" + query, null, function (error, /** @type {Wire.Shelf=} */ shelf) {
      if (shelf) { add(shelf); }
      done(error);
    });
  }

  /** The browser may have had this answer for long, so it fills only shelves that never were. @param {() => void} done */
  function fetchEveryPreset(done) {
    request("GET", "/api/practice/stock", null, function (error, /** @type {Wire.Stock=} */ stock) {
      if (stock) { stock.shelves.filter(function (shelf) { return !shelfOf(shelf); }).forEach(add); }
      done();
    });
  }

  /** @param {Mines.Kind} kind */
  function topUp(kind) {
    var key = Mines.sizeKey(kind);
    var shelf = shelfOf(kind);
    if (isToppingUp[key] || shelf.fresh.length >= Math.min(TOP_UP_BELOW, shelf.most)) { return; }
    isToppingUp[key] = true;
    fetchShelf(kind, function () { isToppingUp[key] = false; });
  }

  /** Turned over one way, the other or both, a played board is at least not the same picture. @param {Mines.Deal} deal */
  function mirrored(deal) {
    var way = 1 + Math.floor(Math.random() * 3);
    if (way & 1) {
      deal.under.reverse();
      deal.start = [deal.under.length - 1 - deal.start[0], deal.start[1]];
    }
    if (way & 2) {
      deal.under = deal.under.map(function (line) { return line.split("").reverse().join(""); });
      deal.start = [deal.start[0], deal.under[0].length - 1 - deal.start[1]];
    }
    return deal;
  }

  return {
    has: function (kind) { return Boolean(shelfOf(kind)); },

    prepare: function (kind, done) {
      function orAsk() { if (shelfOf(kind)) { done(null); } else { fetchShelf(kind, done); } }

      if (shelfOf(kind) || kind.difficulty === "custom") { orAsk(); } else { fetchEveryPreset(orAsk); }
    },

    next: function (kind) {
      var shelf = shelfOf(kind);
      var board = shelf.fresh[0] || shelf.played[0];
      var deal = { under: Mines.layouts.unpack(kind, board.layout), start: board.start, layout: board.layout, isRepeat: !shelf.fresh.length };
      topUp(kind);
      return deal.isRepeat ? mirrored(deal) : deal;
    },

    spend: function (kind, deal) {
      var shelf = shelfOf(kind);
      /** @param {Wire.StockBoard} board */
      function isAnother(board) { return board.layout !== deal.layout; }

      if (!shelf) { return; }
      var spent = shelf.fresh.concat(shelf.played).filter(function (board) { return !isAnother(board); });
      shelf.fresh = shelf.fresh.filter(isAnother);
      shelf.played = shelf.played.filter(isAnother).concat(spent.slice(0, 1)).slice(-PLAYED_KEPT);
      shelves.set(shelves.get() || {});
    }
  };
};

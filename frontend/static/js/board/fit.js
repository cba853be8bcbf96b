/**
 * Sizes a board's cells to the space it has, or as the player chose. What does not fit scrolls.
 * A zoom is kept in this browser alone, for boards of the same rows and columns.
 * @param {Object} board
 * @param {function(): {width: number, height: number, lent: (number|undefined)}} space
 *   The height that is `lent` to something else shortens the frame, and leaves the cells as they are.
 */
Mines.fitBoard = function (board, space) {
  "use strict";
  var FITTED = [24, 53]; // 24 px is WCAG's smallest target
  var CHOSEN = [12, 72];
  var LEAST_ROWS = 7;
  var frame = board.frame;
  var size = 0;
  var chosen = 0;

  function within(range, value) {
    return Math.max(range[0], Math.min(range[1], Math.floor(value)));
  }

  function fit() {
    if (!board.rows) { return; }
    var room = space();
    var upright = board.cols > board.rows && room.height > room.width && room.width < board.cols * FITTED[0];
    var across = upright ? board.rows : board.cols;
    var down = upright ? board.cols : board.rows;
    size = chosen ? within(CHOSEN, chosen) : within(FITTED, Math.min(room.width / across, room.height / down));
    board.sheet.classList.toggle("upright", upright);
    board.sheet.style.setProperty("--cell", size + "px");
    frame.style.maxHeight = Math.max(room.height - (room.lent || 0), Math.min(room.height, LEAST_ROWS * size)) + "px";
  }

  function storageName() { return "zoom-" + board.rows + "x" + board.cols; }

  function recall() {
    var kept = Mines.stored("localStorage", storageName());
    chosen = typeof kept === "number" ? kept : Mines.preferences.get("cellSize");
    fit();
  }

  /** @param {number} pixels 0 fits the window. */
  function choose(pixels) {
    chosen = pixels;
    Mines.store("localStorage", storageName(), pixels);
    fit();
  }

  /** Scales the cells, keeping `point` (in the window; by default the middle) where it is. */
  function zoom(factor, point) {
    var box = frame.getBoundingClientRect();
    var at = point || { x: box.left + box.width / 2, y: box.top + box.height / 2 };
    var before = board.sheet.getBoundingClientRect();
    choose(within(CHOSEN, Math.round(size * factor)));
    var after = board.sheet.getBoundingClientRect();
    var grown = after.width / before.width;
    frame.scrollBy(after.left + (at.x - before.left) * grown - at.x, after.top + (at.y - before.top) * grown - at.y);
  }

  function unzoom() {
    choose(0);
    if (Mines.preferences.get("cellSize")) { Mines.preferences.set("cellSize", 0); }
  }

  board.on("shape", recall);
  Mines.preferences.on("cellSize", recall);
  addEventListener("resize", fit);
  recall();
  return { fit: fit, zoom: zoom, unzoom: unzoom };
};

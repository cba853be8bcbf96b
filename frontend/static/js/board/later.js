/**
 * Keeps a large flood to one short frame. Browsers style rows well beyond what is in sight, so
 * those rows are left out of that frame, and let back in a few at a time.
 * @param {HTMLElement} frame
 * @returns {(rows: HTMLElement[]) => void} Call it before these rows are changed.
 */
Mines.paintLater = function (frame) {
  "use strict";
  var FROM_ROWS = 20;
  var ROWS_A_FRAME = 8;
  /** @type {HTMLElement[]} */
  var waiting = [];
  var request = 0;

  function letSomeIn() {
    waiting.splice(0, ROWS_A_FRAME).forEach(function (row) { row.classList.remove("later"); });
    request = waiting.length && requestAnimationFrame(letSomeIn);
  }

  return function (rows) {
    if (rows.length < FROM_ROWS) { return; }
    var sight = frame.getBoundingClientRect();
    var away = rows.map(function (row) {
      var box = row.getBoundingClientRect();
      return { row: row, by: Math.max(sight.top - box.bottom, box.top - sight.bottom, sight.left - box.right, box.left - sight.right) };
    }).filter(function (each) {
      // A row that is left out would lose the focus.
      return each.by > 0 && !waiting.includes(each.row) && !each.row.contains(document.activeElement);
    }).sort(function (one, other) { return one.by - other.by; });
    away.forEach(function (each) {
      each.row.classList.add("later");
      waiting.push(each.row);
    });
    // The first callback comes before the flood's own frame.
    request = request || requestAnimationFrame(function () { request = requestAnimationFrame(letSomeIn); });
  };
};

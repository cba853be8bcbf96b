/**
 * Starts a stopwatch that keeps the server's pace. Every clock on a page runs on one.
 *
 * Neither of the device's clocks will do alone: `performance.now` stands still while it sleeps, and
 * `Date.now` jumps when it is set. When the two part ways, the server is asked what has passed.
 * @param {number=} fromMs What it reads now.
 * @returns {function(): number} Reads it, in milliseconds.
 */
Mines.stopwatch = (function () {
  "use strict";
  var TOLERANCE_MS = 1000;
  var RETRY_MS = 3000;
  // A stretch of time in which the device's clocks have agreed. `missed` is what `performance.now`
  // had failed to count by its start. A stopwatch remembers the stretch in which it was started.
  var stretch = null;
  var serverAhead = null;

  function wallAhead() { return Date.now() - performance.now(); }

  /** @param {number} guess What to take as missed while the server cannot be reached. */
  function ask(asked, guess) {
    var sentAt = performance.now();
    if (stretch !== asked) { return; }
    Mines.request("GET", "/api/time", null, function (error, answer) {
      if (current() !== asked) { return; }
      if (error) {
        asked.missed = guess;
        return setTimeout(ask, RETRY_MS, asked, guess);
      }
      var ahead = answer.now_ms - (sentAt + performance.now()) / 2;
      if (serverAhead === null) { serverAhead = ahead - guess; }
      asked.missed = ahead - serverAhead;
    });
  }

  function current() {
    var jump = stretch ? wallAhead() - stretch.wallAhead : 0;
    if (!stretch || Math.abs(jump) > TOLERANCE_MS) {
      stretch = { wallAhead: wallAhead(), missed: stretch ? stretch.missed : 0 };
      // Devices sleep more often than their clocks are set forward.
      ask(stretch, stretch.missed + Math.max(0, jump));
    }
    return stretch;
  }

  /** Spares the first question, on a page that is never kept. @param {number} drawnAtMs */
  Mines.setServerTime = function (drawnAtMs) {
    var arrival = performance.getEntriesByType("navigation")[0];
    if (!arrival || stretch) { return; }
    stretch = { wallAhead: wallAhead(), missed: 0 };
    serverAhead = drawnAtMs - (arrival.requestStart + arrival.responseStart) / 2;
  };

  return function (fromMs) {
    var startedIn = current();
    var zero = performance.now() - (fromMs || 0);
    return function () { return current().missed - startedIn.missed + performance.now() - zero; };
  };
}());

/**
 * Takes the place of js/stopwatch.js where there is no server to ask. The wall clock counts a sleep.
 * @param {number=} fromMs
 */
Mines.stopwatch = function (fromMs) {
  "use strict";
  var zero = Date.now() - (fromMs || 0);
  return function () { return Date.now() - zero; };
};

/**
 * Runs the timer on from the server's last figure.
 * @param {function(number)} show Given whole seconds.
 * @returns {function(number, boolean, boolean=)} Takes the elapsed milliseconds, whether they run,
 *   and whether the figure may have come late, in which case it cannot set a running clock back.
 */
Mines.createClock = function (show) {
  "use strict";
  var read = null;
  var nextTick;

  function tick() {
    var ms = Math.max(0, read());
    show(Math.floor(ms / 1000));
    nextTick = setTimeout(tick, 1000 - ms % 1000);
  }

  return function (elapsedMs, running, mayBeLate) {
    if (mayBeLate && running && read && read() > elapsedMs) { return; }
    clearTimeout(nextTick);
    read = running ? Mines.stopwatch(elapsedMs) : null;
    if (running) { tick(); } else { show(Math.floor(elapsedMs / 1000)); }
  };
};

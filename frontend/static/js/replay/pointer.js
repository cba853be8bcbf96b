/**
 * Where a recorded pointer was at a time, as a fractional [row, col]. Pure.
 * @param {Wire.RecordedPointer["pointer"]} samples At least one.
 * @param {number} ms
 * @returns {[number, number]}
 */
Mines.pointerAt = function (samples, ms) {
  "use strict";
  var STEPS_PER_CELL = 16;
  // A file has no samples of a pointer at rest, so after a longer gap it had not been moving.
  var GLIDE_MS = 100;
  var low = 0;
  var high = samples.length - 1;
  while (low < high) {
    var middle = Math.ceil((low + high) / 2);
    if (samples[middle][0] <= ms) { low = middle; } else { high = middle - 1; }
  }
  var from = samples[low];
  var to = samples[low + 1] || from;
  var span = Math.min(GLIDE_MS, to[0] - from[0]);
  var share = span ? Math.max(0, 1 - (to[0] - ms) / span) : 0;
  return [(from[2] + share * (to[2] - from[2])) / STEPS_PER_CELL, (from[1] + share * (to[1] - from[1])) / STEPS_PER_CELL];
};

/**
 * Draws the pointer that an imported game's file recorded, on the replay's clock.
 * @param {Mines.ReplayClock} replay
 * @param {Mines.Board} board
 * @param {string} gameId
 */
Mines.drawRecordedPointer = function (replay, board, gameId) {
  "use strict";
  var RETRY_MS = 5000;
  var arrow = Mines.element("div", "mouse-arrow");

  /** @param {Wire.RecordedPointer["pointer"]} samples */
  function follow(samples) {
    function draw() {
      var point = Mines.pointerAt(samples, replay.time());
      board.pointAt(arrow, point[0], point[1]);
    }
    replay.on("time", draw);
    draw();
  }

  (function load() {
    Mines.request("GET", "/api/games/" + gameId + "/pointer", null, function (error, /** @type {Wire.RecordedPointer | undefined} */ answer) {
      if (answer && answer.pointer.length) { follow(answer.pointer); }
      if (error && error.status !== 404) { setTimeout(load, RETRY_MS); }
    });
  }());
};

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
// SPLIT
/**
 * Brings imports/_files.html to life: downloads, and an owner's say over an imported game.
 * @param {HTMLElement} root
 */
Mines.mountReplayFiles = function (root) {
  "use strict";
  var KEEP_BLOB_MS = 60000;
  var gameId = root.dataset.game;
  var audience = /** @type {HTMLSelectElement | null} */ (root.querySelector("[data-part='audience']"));
  var remove = /** @type {HTMLButtonElement | null} */ (root.querySelector("[data-part='remove']"));

  /** A plain link would save a refusal as the file, or fail without saying why. @param {HTMLAnchorElement} link */
  function download(link) {
    fetch(link.href).then(function (response) {
      if (!response.ok) { return response.json().then(function (error) { Mines.toast(error.message); }); }
      return response.blob().then(function (blob) {
        var saver = Object.assign(Mines.element("a"), { href: URL.createObjectURL(blob), download: link.download });
        saver.click();
        setTimeout(URL.revokeObjectURL, KEEP_BLOB_MS, saver.href);
      });
    }).catch(function () { Mines.toast("The server did not answer. Try again in a moment."); });
  }

  /** @param {HTMLSelectElement} select */
  function saveChanges(select) {
    var saved = select.value;
    var isSaving = false;
    // One at a time, as arrow keys go through the choices and the last must be the one that holds.
    select.addEventListener("change", function save() {
      var chosen = select.value;
      if (isSaving || chosen === saved) { return; }
      isSaving = true;
      Mines.request("PATCH", "/api/games/" + gameId, { visibility: chosen, this_game_only: true }, function (error) {
        isSaving = false;
        if (error) { select.value = saved; } else { saved = chosen; }
        if (select.value !== saved) { return save(); }
        Mines.toast(error ? error.message : "Saved. Who may see this game: " + select.selectedOptions[0].text + ".");
      });
    });
  }

  /** @param {HTMLButtonElement} button */
  function removeOnClick(button) {
    button.addEventListener("click", function () {
      Mines.request("DELETE", "/api/imports/" + gameId, null, function (error) {
        if (!error) { return location.replace(String(button.dataset.then)); }
        /** @type {HTMLElement} */ (root.querySelector("[data-part='remove-problem']")).textContent = error.message;
      });
    });
  }

  root.querySelectorAll("a[download]").forEach(function (link) {
    link.addEventListener("click", function (event) {
      event.preventDefault();
      download(/** @type {HTMLAnchorElement} */ (link));
    });
  });
  if (audience) { saveChanges(audience); }
  if (remove) { removeOnClick(remove); }
};

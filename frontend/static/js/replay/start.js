// Starts the replay page. A short game's timeline comes with the page, and a long one's is fetched.
(function () {
  "use strict";
  var root = /** @type {HTMLElement} */ (document.getElementById("replay"));
  var embedded = /** @type {Wire.Timeline | null} */ (Mines.pageData("timeline"));
  if (embedded) { return Mines.showReplay(root, embedded); }

  var loader = Mines.createTimelineLoader(root, [String(root.dataset.game)]);
  loader.on("timeline", function (timeline) {
    root.classList.remove("awaits-moves");
    Mines.showReplay(root, timeline);
  });
  loader.load();
}());

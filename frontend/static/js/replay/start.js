// Starts the replay page. A short game's timeline comes with the page, and a long one's is fetched.
(function () {
  "use strict";
  var root = /** @type {HTMLElement} */ (document.getElementById("replay"));
  var timeline = /** @type {Wire.Timeline | null} */ (Mines.pageData("timeline"));
  Mines.mountReplayFiles(root);
  if (timeline) { return Mines.showReplay(root, timeline); }

  var loader = Mines.createTimelineLoader(root, [String(root.dataset.game)]);
  loader.on("timeline", function (fetched) { timeline = fetched; });
  // By now the notice has gone, so the board is fitted to the room that it will have.
  loader.on("settled", function () {
    if (!timeline) { return; }
    root.classList.remove("awaits-moves");
    Mines.showReplay(root, timeline);
  });
  loader.load();
}());

// Two fingers, keys and buttons resize the cells. One finger scrolls, which is the browser's job.
Mines.extendGame(function (game) {
  "use strict";
  var frame = game.board.frame;
  var sheet = game.board.sheet;
  var pinch = null;

  function spread(touches) {
    return Math.hypot(touches[0].clientX - touches[1].clientX, touches[0].clientY - touches[1].clientY);
  }

  function end() {
    if (!pinch) { return; }
    sheet.style.transform = "";
    if (Math.abs(pinch.factor - 1) > 0.05) { game.size.zoom(pinch.factor, pinch); }
    pinch = null;
  }

  frame.addEventListener("touchstart", function (event) {
    var touches = event.touches;
    if (touches.length !== 2) { return; }
    var box = sheet.getBoundingClientRect();
    pinch = {
      x: (touches[0].clientX + touches[1].clientX) / 2,
      y: (touches[0].clientY + touches[1].clientY) / 2,
      spread: spread(touches) || 1,
      factor: 1
    };
    sheet.style.transformOrigin = (pinch.x - box.left) + "px " + (pinch.y - box.top) + "px";
  }, { passive: true });

  // Scales a picture until the fingers lift: laying out 10,000 cells each frame would stutter.
  frame.addEventListener("touchmove", function (event) {
    if (!pinch || event.touches.length < 2) { return; }
    if (event.cancelable) { event.preventDefault(); }
    pinch.factor = spread(event.touches) / pinch.spread;
    sheet.style.transform = "scale(" + pinch.factor + ")";
  }, { passive: false });
  frame.addEventListener("touchend", end);
  frame.addEventListener("touchcancel", end);

  game.keys["+"] = game.keys["="] = function () { game.size.zoom(1.15); };
  game.keys["-"] = function () { game.size.zoom(1 / 1.15); };
  game.keys["0"] = game.size.unzoom;
  game.part("larger").addEventListener("click", game.keys["+"]);
  game.part("smaller").addEventListener("click", game.keys["-"]);
  game.part("fit").addEventListener("click", game.keys["0"]);
});

// The button that plays a past day's board.
(function () {
  "use strict";
  var button = /** @type {?HTMLButtonElement} */ (document.getElementById("play-copy"));
  if (!button) { return; }
  var path = "/api/daily/copy?day=" + button.dataset.day;
  var isAsking = false;

  button.addEventListener("click", function () {
    if (isAsking) { return; }
    isAsking = true;
    Mines.request("POST", path, null, function (error, /** @type {Wire.GameLink=} */ copy) {
      isAsking = false;
      if (copy) { location.assign(copy.url); } else if (error) { Mines.toast(error.message); }
    });
  });
}());

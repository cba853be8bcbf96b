// How a game stands against a recorded one, by the share of safe cells opened. Pure.
Mines.gap = (function () {
  "use strict";

  /** @type {Mines.Gap["shareAt"]} */
  function shareAt(steps, elapsedMs) {
    var next = steps.findIndex(function (ms) { return ms > elapsedMs; });
    return next < 0 ? 1 : next / steps.length;
  }

  /**
   * The ghost held this share for a while, in which the two are level. So the gap never jumps
   * between clicks: a lead runs down, and only then does a deficit run up.
   * @type {Mines.Gap["leadMs"]}
   */
  function leadMs(steps, opened, safe, elapsedMs) {
    var reached = Math.floor(opened * steps.length / safe);
    var arrivedMs = reached ? steps[reached - 1] : 0;
    var leftMs = steps[Math.min(reached, steps.length - 1)];
    return elapsedMs < arrivedMs ? arrivedMs - elapsedMs : Math.min(0, leftMs - elapsedMs);
  }

  /** @type {Mines.Gap["words"]} */
  function words(lead) {
    var tenths = Math.round(Math.abs(lead) / 100);
    if (!tenths) { return "Level"; }
    var time = tenths < 1000 ? (tenths / 10).toFixed(1) : Math.round(tenths / 10);
    return time + (lead > 0 ? " s ahead" : " s behind");
  }

  return { shareAt: shareAt, leadMs: leadMs, words: words };
}());

/**
 * The fastest practice win on each kind of board, kept in this browser alone.
 * @param {HTMLElement} list
 * @param {Mines.Kinds} kinds
 * @returns {(kind: Mines.Kind, timeMs: number) => boolean} Takes a win, and says if it is the best.
 */
Mines.keepBests = function (list, kinds) {
  "use strict";
  /** @type {Mines.Shared<Record<string, {kind: Mines.Kind, timeMs: number}>>} */
  var bests = Mines.share("practice-bests", function (stored) {
    return Object.values(stored).every(function (best) { return best && best.kind && best.timeMs >= 0; });
  }, show);

  function show() {
    var lines = Object.values(bests.get() || {}).sort(function (one, other) { return one.kind.mines - other.kind.mines; });
    list.replaceChildren.apply(list, lines.map(function (best) {
      var line = Mines.element("li");
      line.append(Mines.element("span", "", kinds.name(best.kind)), Mines.element("strong", "", Mines.formatTime(best.timeMs)));
      return line;
    }));
  }

  show();
  return function (kind, timeMs) {
    var all = bests.get() || {};
    var key = Mines.sizeKey(kind) + (kind.no_guess ? ",no-guess" : "");
    if (all[key] && all[key].timeMs <= timeMs) { return false; }
    all[key] = { kind: kind, timeMs: timeMs };
    bests.set(all);
    show();
    return true;
  };
};

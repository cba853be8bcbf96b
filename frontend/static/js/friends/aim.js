/**
 * Drops a click that was aimed at a button whose place another has just taken.
 * @param {HTMLElement} area
 * @returns {(change: () => void) => void} Make each change to the area through this.
 */
Mines.guardAim = function (area) {
  "use strict";
  var REACTION_MS = 700;
  /** @type {{at: number, control: Element, box: DOMRect}[]} */
  var earlier = [];

  /** @param {{at: number}} place */
  function isRecent(place) { return performance.now() - place.at <= REACTION_MS; }

  area.addEventListener("click", function (event) {
    var button = /** @type {Element} */ (event.target).closest("button");
    if (!button || !event.detail) { return; }
    var wasAnother = earlier.filter(isRecent).some(function (old) {
      var box = old.box;
      return old.control !== button && event.clientX >= box.left && event.clientX <= box.right &&
        event.clientY >= box.top && event.clientY <= box.bottom;
    });
    if (wasAnother) { event.preventDefault(); }
  });

  return function (change) {
    var before = Array.from(area.querySelectorAll(".button"), function (control) {
      return { at: performance.now(), control: control, box: control.getBoundingClientRect() };
    });
    change();
    earlier = earlier.filter(isRecent).concat(before.filter(function (old) {
      var box = old.control.getBoundingClientRect();
      return box.left !== old.box.left || box.top !== old.box.top;
    }));
  };
};

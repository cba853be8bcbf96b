/**
 * A player's colour and mark. The shape tells players apart where the colour cannot.
 * @param {?number} slot Null for a watcher, or for someone who has left.
 * @returns {HTMLElement}
 */
Mines.playerMark = function (slot) {
  "use strict";
  var SHAPES = "●▲■◆★✚▼♥♠♣◐✿◎✦◀▶";
  // The variation selector keeps phones from drawing an emoji.
  var kind = slot === null ? null : slot % SHAPES.length;
  var mark = Mines.element("span", "mark slot-" + kind, kind === null ? "" : SHAPES[kind] + "\uFE0E");
  mark.setAttribute("aria-hidden", "true");
  return mark;
};

/**
 * Measures the room that game.css leaves for a board, so that the controls stay on the screen.
 * @param {HTMLElement} root The `.game`.
 * @param {HTMLElement} frame The board's.
 * @param {HTMLElement} controls They are under the board, or beside it on a low screen.
 * @returns {{width: number, height: number}}
 */
Mines.measureSpace = function (root, frame, controls) {
  "use strict";
  var MARGIN = 12;
  // With very large text the page scrolls, sooner than the board shrinks to a slit.
  var LEAST_SHARE = 0.4;
  var screenHeight = document.documentElement.clientHeight;
  var top = frame.getBoundingClientRect().top + scrollY;
  var areBeside = getComputedStyle(controls.parentNode).display === "grid";
  var below = MARGIN + (areBeside ? 0 : controls.offsetHeight);
  return {
    width: root.clientWidth - parseFloat(getComputedStyle(root).getPropertyValue("--beside-board")),
    height: Math.floor(Math.max(screenHeight - top - below, screenHeight * LEAST_SHARE))
  };
};

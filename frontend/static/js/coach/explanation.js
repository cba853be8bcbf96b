/**
 * "Show me why": fetches the proof behind a verdict, and walks through it.
 * @param {Mines.Walk} walk
 * @param {HTMLElement} button
 * @param {() => string} gameId
 * @returns {Mines.Explanation}
 */
Mines.createExplanation = function (walk, button, gameId) {
  "use strict";
  /** @type {Mines.Emitter<Mines.ExplanationEvents>} */
  var events = Mines.createEvents();
  var isOpen = false;
  var asked = 0;

  button.addEventListener("click", function () {
    var ticket = asked += 1;
    Mines.request("GET", "/api/games/" + gameId() + "/explanation", null, function (error, /** @type {Wire.Explanation=} */ found) {
      if (ticket !== asked) { return; }
      if (!found) { return error && Mines.toast(error.message); }
      isOpen = true;
      events.emit("open", found.board);
      walk.start(found.steps);
      walk.focus();
    });
  });
  walk.on("close", function (hadFocus) {
    if (!isOpen) { return; }
    isOpen = false;
    events.emit("close");
    if (hadFocus) { button.focus({ preventScroll: true }); }
  });

  return {
    on: events.on,
    isOpen: function () { return isOpen; },
    close: function () {
      asked += 1;
      if (isOpen) { walk.close(); }
    }
  };
};

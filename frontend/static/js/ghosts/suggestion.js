/**
 * Fills ghosts/_suggestion.html with a public ghost near the visitor's pace, if there is one.
 * @param {string} query Which board to prefer.
 * @returns {Mines.GhostSuggestion}
 */
Mines.suggestGhost = function (query) {
  "use strict";
  var box = /** @type {HTMLElement} */ (document.getElementById("suggestion"));
  var sentence = /** @type {HTMLElement} */ (box.querySelector("p"));
  var link = box.querySelector("a");
  /** @type {?object} */
  var wish = null;
  var url = "";

  /** @param {Wire.GhostLink} ghost */
  function show(ghost) {
    var board = ghost.label + (ghost.no_guess ? ", no-guess," : "");
    var feat = ghost.name + " cleared " + board + " in " + (ghost.time_ms / 1000).toFixed(1) + " s";
    sentence.textContent = feat + (ghost.is_imported ? ", by a file that they imported" : "") + ". Can you beat that on the same board?";
    url = ghost.url;
    if (link) { link.href = url; }
    box.hidden = false;
  }

  /** @param {boolean} isWanted */
  function offer(isWanted) {
    if (isWanted === Boolean(wish)) { return; }
    var mine = wish = isWanted ? {} : null;
    box.hidden = true;
    if (!isWanted) { return; }
    Mines.request("GET", "/api/ghosts/suggestion" + query, null, function (error, /** @type {Wire.SuggestedGhost=} */ answer) {
      if (wish === mine && answer && answer.ghost) { show(answer.ghost); }
    });
  }

  return { offer: offer, url: function () { return url; } };
};

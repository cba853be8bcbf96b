/**
 * Which lessons are finished. Those finished with no connection wait in the browser to be sent.
 * @param {?string[]} served What the server knows, or null on a page that the browser has kept.
 * @param {() => void} changed
 * @returns {Mines.Progress}
 */
Mines.trackLessons = function (served, changed) {
  "use strict";
  var KNOWN = "lessons-finished";
  var UNSENT = "lessons-unsent";
  var known = served || stored(KNOWN);
  // Also here, for a browser that stores nothing.
  var unsent = stored(UNSENT);
  var isSending = false;

  /** @param {string} name @returns {string[]} */
  function stored(name) {
    var slugs = Mines.stored("localStorage", name);
    return Array.isArray(slugs) ? slugs : [];
  }

  /** @param {string[]} slugs @param {string} slug */
  function without(slugs, slug) { return slugs.filter(function (other) { return other !== slug; }); }

  /** @param {string[]} slugs */
  function learn(slugs) {
    known = slugs;
    Mines.store("localStorage", KNOWN, known);
    // Only once there is a player: a second request beside the first would make another guest.
    if (known.length && !Mines.preferences.get("introSeen")) { Mines.preferences.set("introSeen", true); }
  }

  function send() {
    var slug = unsent[0];
    if (isSending || !slug) { return; }
    isSending = true;
    Mines.request("PUT", "/api/lessons/" + encodeURIComponent(slug), null, function (error, /** @type {Wire.LessonProgress=} */ progress) {
      isSending = false;
      if (error && error.status !== 404) { return; }
      unsent = without(unsent, slug);
      Mines.store("localStorage", UNSENT, without(stored(UNSENT), slug));
      if (progress) { learn(progress.finished); }
      changed();
      send();
    });
  }

  learn(known);
  send();
  addEventListener("online", send);
  return {
    has: function (slug) { return known.includes(slug) || unsent.includes(slug); },
    finish: function (slug) {
      unsent = without(unsent, slug).concat(slug);
      Mines.store("localStorage", UNSENT, without(stored(UNSENT), slug).concat(slug));
      changed();
      send();
    }
  };
};

// Keeps the friends page's lists current while the page is in view.
(function () {
  "use strict";
  var INTERVAL_MS = 4000;
  var lists = document.getElementById("friend-lists");
  var warning = document.getElementById("friends-stale");
  var REACTION_MS = 700;
  var asking = false;
  var earlier = { at: -Infinity, buttons: [] };

  /** @param {Element} old @returns {?Element} The link or button that has taken its place. */
  function successorOf(old) {
    return [].find.call(lists.querySelectorAll("a, button"), function (control) {
      return control.id === old.id && control.href === old.href;
    });
  }

  /** @param {Element} button */
  function placeOf(button) { return { id: button.id, box: button.getBoundingClientRect() }; }

  /** Drops a click that was aimed at a button whose place another has just taken. @param {MouseEvent} event */
  function guard(event) {
    var button = event.target.closest("button");
    if (!button || !event.detail || performance.now() - earlier.at > REACTION_MS) { return; }
    var wasAnother = earlier.buttons.some(function (old) {
      var box = old.box;
      return old.id !== button.id && event.clientX >= box.left && event.clientX <= box.right &&
        event.clientY >= box.top && event.clientY <= box.bottom;
    });
    if (wasAnother) { event.preventDefault(); }
  }

  /** @param {Document} rendered The lists, as the server has drawn and escaped them. */
  function show(rendered) {
    var fresh = lists.cloneNode(false);
    var focused = lists.contains(document.activeElement) ? document.activeElement : null;
    fresh.append.apply(fresh, rendered.body.children);
    if (fresh.isEqualNode(lists)) { return; }
    earlier = { at: performance.now(), buttons: [].map.call(lists.querySelectorAll("button"), placeOf) };
    lists.replaceWith(fresh);
    lists = fresh;
    focused = focused && successorOf(focused);
    if (focused) { focused.focus({ preventScroll: true }); }
  }

  function refresh() {
    var request;
    if (asking || document.hidden) { return; }
    asking = true;
    request = new XMLHttpRequest();
    request.open("GET", lists.dataset.source);
    request.responseType = "document";
    request.timeout = 15000;
    request.onloadend = function () {
      asking = false;
      warning.hidden = request.status === 200;
      if (request.status === 200) { show(request.response); }
    };
    request.send();
  }

  lists.parentNode.addEventListener("click", guard);
  setInterval(refresh, INTERVAL_MS);
  document.addEventListener("visibilitychange", refresh);
}());

// One gesture, one effect. The second half of a double click or tap, or of a doubled or held Enter
// or Space, counts only on what the first half hit; and on a button or a link, only if that has
// `data-repeats`. A whole board is one thing, so no move on it is ever held back.
(function () {
  "use strict";
  var DOUBLE_MS = 500;
  var SLIP_PX = { mouse: 8, pen: 16, touch: 32 };
  var RESEND_MS = 15000;
  // The last press that counted: its `thing`, its `point` (null for a key), when it `acted`, and
  // when it was last `echoed` by a press that did not count.
  var first = null;
  var unjudged = null;
  var isDropping = false;
  var sent = null;

  function thingAt(target) {
    return target && target.closest && target.closest("[role=grid], button, a[href]") || target;
  }

  function isNear(point) {
    if (!point || !first.point) { return point === first.point; }
    return Math.hypot(point.x - first.point.x, point.y - first.point.y) <= point.slip;
  }

  /** @param {boolean} isDouble Whether the system says so, however long ago the first half was. */
  function isEcho(press, isDouble) {
    if (!first || !isNear(press.point)) { return false; }
    if (press.thing === first.thing) {
      return press.thing.matches(":is(button, a):not([data-repeats])") && (isDouble || press.acted - first.acted < DOUBLE_MS);
    }
    // A third press may belong to the gesture too, but somebody who keeps pressing means it.
    var hasPassed = press.acted - first.echoed >= DOUBLE_MS || press.acted - first.acted >= 2 * DOUBLE_MS;
    if (!isDouble && hasPassed) { return false; }
    // If the first thing is still where it was, the pointer has simply moved on to its neighbour.
    return !press.point || thingAt(document.elementFromPoint(first.point.x, first.point.y)) !== first.thing;
  }

  function pressOf(event, point) {
    return { thing: thingAt(event.target), point: point, acted: event.timeStamp, echoed: event.timeStamp };
  }

  function judge(press, isDouble) {
    var echoes = isEcho(press, isDouble);
    if (echoes) { first.echoed = press.acted; } else { first = press; }
    return echoes;
  }

  /** A press on the board that puts the menu away has had its one effect. */
  function closesMenu(press) {
    var menu = document.getElementById("site-menu");
    if (!(menu && menu.hidePopover && menu.matches(":popover-open") && press.thing.matches("[role=grid]"))) { return false; }
    menu.hidePopover();
    return true;
  }

  function drop(event) {
    event.stopImmediatePropagation();
    // A cancelled `pointerdown` would hide its `mousedown`, whose default moves the focus.
    if (event.type !== "pointerdown") { event.preventDefault(); }
  }

  function listen(types, listener) {
    types.split(" ").forEach(function (type) { addEventListener(type, listener, true); });
  }

  listen("pointerdown", function (event) {
    if (!event.isPrimary) { return; }
    var press = pressOf(event, { x: event.clientX, y: event.clientY, slip: SLIP_PX[event.pointerType] });
    unjudged = event.pointerType === "mouse" ? { before: first, press: press } : null;
    isDropping = judge(press, false) || closesMenu(press);
    if (isDropping) { drop(event); }
  });
  // Only this event knows of a double click that the system has been set to allow more time for.
  listen("mousedown", function (event) {
    if (unjudged && !isDropping && event.detail === 2) {
      first = unjudged.before;
      isDropping = judge(unjudged.press, true);
    }
    unjudged = null;
  });
  listen("mousedown mouseup click auxclick dblclick", function (event) {
    if (isDropping && event.detail) { drop(event); }
  });
  listen("pointercancel", function () { first = null; });

  listen("keydown", function (event) {
    if (event.key !== "Enter" && event.key !== " ") {
      first = null;
      return;
    }
    var echoes = judge(pressOf(event, null), event.repeat);
    if (!event.repeat) { isDropping = echoes; }
    if (echoes) { drop(event); }
  });
  listen("keyup", function (event) {
    if (isDropping && event.key === " ") { drop(event); }
  });

  /** Lets the next press count, however soon it comes. */
  Mines.endGesture = function () { first = null; };

  // The second half may arrive on the page that the first half led to.
  listen("pagehide", function () {
    Mines.store("sessionStorage", "press", first && { point: first.point, at: Date.now() - performance.now() + first.echoed });
  });
  listen("pageshow", function (event) {
    if (event.persisted) { first = sent = null; }
  });
  (function () {
    var left = Mines.stored("sessionStorage", "press");
    var ago = left && Date.now() - left.at;
    var isLedHere = performance.getEntriesByType("navigation").some(function (entry) { return entry.type === "navigate"; });
    if (left && ago >= 0 && isLedHere) {
      first = { thing: null, point: left.point, acted: performance.now() - ago, echoed: performance.now() - ago };
    }
  }());

  // A plain form that is on its way is not sent again, unless it seems to have got lost.
  addEventListener("submit", function (event) {
    if (event.defaultPrevented || event.target.getAttribute("method") !== "post") { return; }
    var form = { submitter: event.submitter, fields: String(new URLSearchParams(new FormData(event.target))), at: event.timeStamp };
    var isSame = sent && sent.submitter === form.submitter && sent.fields === form.fields;
    if (isSame && form.at - sent.at < RESEND_MS) { event.preventDefault(); } else { sent = form; }
  });
}());

// An event's state, in words. Nothing here touches the page.
Mines.eventWording = (function () {
  "use strict";
  // From then on, a planned event is what a room is waiting for.
  var SOON_MS = 3600 * 1000;
  var figures = Mines.roomFigures;

  /** @param {Wire.Event} event @returns {string} The round that is on, or else the next. */
  function round(event) { return figures.round(event, event.rounds_counted + 1); }

  /** @param {Wire.Event} event @param {(atMs: number) => number} msUntil */
  function wait(event, msUntil) {
    var isPlanned = event.status === "scheduled";
    var what = isPlanned ? event.title : round(event);
    if (event.is_held) { return what + " waits for a host. " + event.waits_because; }
    if (event.waits_because) { return what + " is due. " + event.waits_because; }
    if (event.next_at_ms === null) { return ""; }
    var ms = msUntil(event.next_at_ms);
    if (isPlanned && ms > SOON_MS) { return what + " starts on " + Mines.momentOf(new Date(event.next_at_ms)) + "."; }
    return what + (ms ? " starts in " + figures.countdown(ms) + "." : " is about to start.");
  }

  /** @param {Wire.Event} event @param {Wire.Room} state @param {(atMs: number) => number} msUntil */
  function progress(event, state, msUntil) {
    if (event.status === "finished") { return "Finished, with " + Mines.plural(event.entrants, "player") + "."; }
    if (event.status === "cancelled") { return "Cancelled."; }
    if (event.status === "scheduled") {
      var length = event.minutes ? Mines.plural(event.minutes, "minute") : event.rounds && Mines.plural(event.rounds, "round");
      var when = event.next_at_ms && msUntil(event.next_at_ms);
      var isSoon = when && when <= SOON_MS && !event.is_held;
      return wait(event, msUntil) + (isSoon ? " That is " + Mines.momentOf(new Date(event.starts_at)) + "." : "") +
        " It is " + (event.format === "arena" ? "an " : "a ") + event.format + (length ? " of " + length : "") + ".";
    }
    if (state.round && state.round.is_over) { return wait(event, msUntil); }
    return round(event) + " is on." + (event.is_held ? " The next waits for a host." : "");
  }

  /** @param {Wire.Event} event @param {Wire.EventLine} own */
  function placeIn(event, own) { return figures.ordinal(own.place) + " of " + event.entrants; }

  /** @param {Wire.Event} event @param {Wire.EventLine|undefined} own @param {Wire.Member} me */
  function ownPart(event, own, me) {
    if (event.format === "knockout" && (!own || own.is_out)) { return own ? "You are out, " + placeIn(event, own) + "." : "You are watching."; }
    if (me.slot === null) { return "You are watching."; }
    if (event.format === "knockout") { return "You are through."; }
    return own ? "You are " + placeIn(event, own) + "." : "";
  }

  /**
   * @param {Wire.Room} state @param {Wire.Member} me @param {(atMs: number) => number} msUntil
   * @returns {string} Empty where the room's usual words will do.
   */
  function status(state, me, msUntil) {
    var event = state.event;
    var next = state.next_event;
    var isOver = !state.round || state.round.is_over;
    var isNextSoon = isOver && next && next.next_at_ms !== null && msUntil(next.next_at_ms) <= SOON_MS;
    var upcoming = next && isNextSoon ? wait(next, msUntil) : "";
    if (!event || !state.round) { return upcoming; }
    var own = event.standings.find(function (line) { return line.player === me.player; });
    if (event.status === "cancelled") { return upcoming || event.title + " was cancelled."; }
    if (event.status === "finished") {
      var winner = event.standings[0];
      var others = (winner ? winner.name + " wins! " : "") + (own ? "You came " + placeIn(event, own) + "." : "");
      return (own && own === winner ? "You win!" : others) + " " + upcoming;
    }
    if (isOver) {
      var isFirst = !event.rounds_counted;
      return (state.round.is_void ? "That round is void. " : "") + (isFirst ? "" : ownPart(event, own, me)) + " " + wait(event, msUntil);
    }
    if (event.format === "arena") {
      var left = figures.countdown(Math.min(msUntil(state.round.closes_at_ms || 0), (event.minutes || 0) * 60000)) + " left";
      if (me.slot === null) { return "You are watching · " + left; }
      return own ? placeIn(event, own) + " · " + figures.score(event, own) + " · " + left : "Your board is being dealt.";
    }
    return event.format === "knockout" && !state.game ? ownPart(event, own, me) + " " + round(event) + " is on." : "";
  }

  return { round: round, progress: progress, status: status };
}());

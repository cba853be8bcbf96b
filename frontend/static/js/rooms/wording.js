// A room's state, in words. Nothing here touches the page.
Mines.roomWording = (function () {
  "use strict";
  var ordinal = Mines.roomFigures.ordinal;
  var minutes = Mines.roomFigures.minutes;

  function rules(chosen) {
    var board = chosen.difficulty === "custom" ?
      chosen.rows + "×" + chosen.cols + ", " + Mines.plural(chosen.mines, "mine") : chosen.label;
    if (chosen.mode === "arena") { return board + " · a mine costs that board"; }
    var others = chosen.mode === "coop" ?
      [chosen.lives + (chosen.lives === 1 ? " life" : " lives"), chosen.no_guess ? "no-guess" : "may need guesses"] :
      [chosen.penalty_s ? "a mine costs " + chosen.penalty_s + " s" : "a mine puts you out", minutes(chosen.time_limit_s) + " limit"];
    return [board].concat(others).join(" · ");
  }

  function outcome(round) {
    if (round.mode === "coop") {
      return { won: "Cleared together!", lost: "Out of lives." }[round.status] || "The round was ended.";
    }
    if (round.is_void) { return "That round does not count."; }
    if (round.mode === "arena") { return "The arena is over."; }
    var first = (round.standings || []).filter(function (row) { return row.place === 1; });
    if (!round.has_result || !first.length) { return "The round is over, with no winner."; }
    return first.length > 1 ? "A tie." : first[0].name + " wins!";
  }

  function ownRow(round, me) {
    return (round && round.standings || []).find(function (row) { return row.player === me.player; });
  }

  /** @returns {boolean} Whether this member has a game to lose in a running race. */
  function isRacing(state, me) {
    var mine = ownRow(state.round, me);
    return Boolean(mine) && mine.status === "playing" && !state.round.is_over;
  }

  function leaving(state, me) {
    if (state.is_duel) {
      return isRacing(state, me) ? "Leaving before your game has ended loses the duel." :
        "Your game has ended, and its result stands. The duel is rated when it ends.";
    }
    var goesOn = state.event && state.event.status === "running" ? "The event goes on without you. " : "";
    var isKept = me.is_owner && (state.name || state.event || state.next_event);
    var wayBack = me.is_owner ? "The room stays yours, and is under Your rooms." : "You will need the link or the code to come back. Your score is kept.";
    if (state.counts.members === 1 && !isKept) {
      wayBack = "You are the last one here, so the room closes unless its owner has named it or held an event in it.";
    }
    return (isRacing(state, me) ? "You give up this race. " : "") + goesOn + wayBack;
  }

  function inRace(state, me) {
    var round = state.round;
    var mine = ownRow(round, me);
    var rivalIsOut = state.is_duel && round.standings.some(function (row) { return row.status === "lost"; });
    if (!mine) { return me.slot === null ? "You are watching." : "A race is on. You are in the next one."; }
    var place = ordinal(mine.place) + " of " + state.counts.racers;
    if (mine.status === "playing") {
      return place + " · " + mine.progress + "% cleared" + (rivalIsOut ? " · A minute without a move ends it" : "");
    }
    return (mine.status === "won" ? "Cleared, " : "You are out, ") + place + " so far.";
  }

  function waiting(state, me) {
    var others = state.members.filter(function (member) { return member.slot !== null && !member.is_host; });
    var hostPlays = state.members.some(function (member) { return member.slot !== null && member.is_host; });
    var expected = state.counts.players - (hostPlays ? 1 : 0);
    var ready = state.counts.ready;
    if (state.is_duel) {
      if (others.length < 2) { return "Your opponent has left."; }
      if (others.some(function (member) { return member.id !== me.id && !member.is_connected && !member.is_ready; })) {
        return "Your opponent is away. Wait for them, or find another.";
      }
      if (me.is_ready) { return "Waiting for your opponent."; }
      return ready ? "Your opponent is ready." : "It starts when you are both ready.";
    }
    var starts = state.can.indexOf("host") >= 0;
    if (!expected) { return starts ? "Share the link to bring friends in." : "Waiting for the host."; }
    var count = ready === expected ? "Everyone is ready." : ready + " of " + expected + " ready.";
    return starts ? count : count + " The host starts.";
  }

  /** @param {function(number): number} msUntil */
  function status(state, me, msUntil) {
    var round = state.round;
    var ofEvent = Mines.eventWording.status(state, me, msUntil);
    if (ofEvent) { return ofEvent; }
    if (!round) { return waiting(state, me); }
    if (round.is_over) {
      var isUnrated = state.is_duel && (round.standings || []).every(function (row) { return row.rating_change === null; });
      return outcome(round) + (isUnrated ? " It is not rated. " : " ") + waiting(state, me);
    }
    if (round.standings) { return inRace(state, me); }
    return "Round " + round.number + (state.game ? ": clear it together." : ": you are watching.");
  }

  return { rules: rules, outcome: outcome, status: status, isRacing: isRacing, leaving: leaving };
}());

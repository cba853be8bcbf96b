// A room's state, in words. Nothing here touches the page.
Mines.roomWording = (function () {
  "use strict";

  function ordinal(place) {
    return place + (place < 4 ? ["", "st", "nd", "rd"][place] : "th");
  }

  function minutes(seconds) {
    return Math.floor(seconds / 60) + ":" + String(100 + seconds % 60).slice(1);
  }

  function rules(chosen) {
    var board = chosen.difficulty === "custom" ?
      chosen.rows + "×" + chosen.cols + ", " + Mines.plural(chosen.mines, "mine") : chosen.label;
    var others = chosen.mode === "coop" ?
      [chosen.lives + (chosen.lives === 1 ? " life" : " lives"), chosen.no_guess ? "no-guess" : "may need guesses"] :
      [chosen.penalty_s ? "a mine costs " + chosen.penalty_s + " s" : "a mine puts you out", minutes(chosen.time_limit_s) + " limit"];
    return [board].concat(others).join(" · ");
  }

  function racer(row) {
    if (row.status === "won") { return (row.time_ms / 1000).toFixed(2) + " s"; }
    if (row.has_left) { return "Left"; }
    return (row.status === "lost" ? "Out at " : "") + row.progress + "%";
  }

  function outcome(round) {
    if (round.mode === "coop") {
      return { won: "Cleared together!", lost: "Out of lives." }[round.status] || "The round was ended.";
    }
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
    return (isRacing(state, me) ? "You give up this race. " : "") + "You will need the link to come back, and your tally starts again.";
  }

  function inRace(state, me) {
    var round = state.round;
    var mine = ownRow(round, me);
    var rivalIsOut = state.is_duel && round.standings.some(function (row) { return row.status === "lost"; });
    if (!mine) { return me.slot === null ? "You are watching." : "A race is on. You are in the next one."; }
    var place = ordinal(mine.place) + " of " + round.standings.length;
    if (mine.status === "playing") {
      return place + " · " + mine.progress + "% cleared" + (rivalIsOut ? " · A minute without a move ends it" : "");
    }
    return (mine.status === "won" ? "Cleared, " : "You are out, ") + place + " so far.";
  }

  function waiting(state, me) {
    var others = state.members.filter(function (member) { return member.slot !== null && !member.is_host; });
    var ready = others.filter(function (member) { return member.is_ready; }).length;
    if (state.is_duel) {
      if (others.length < 2) { return "Your opponent has left."; }
      if (others.some(function (member) { return member.id !== me.id && !member.is_connected && !member.is_ready; })) {
        return "Your opponent is away. Wait for them, or find another.";
      }
      if (me.is_ready) { return "Waiting for your opponent."; }
      return ready ? "Your opponent is ready." : "It starts when you are both ready.";
    }
    if (!others.length) { return me.is_host ? "Share the link to bring friends in." : "Waiting for the host."; }
    var count = ready === others.length ? "Everyone is ready." : ready + " of " + others.length + " ready.";
    return me.is_host ? count : count + " The host starts.";
  }

  function status(state, me) {
    var round = state.round;
    if (!round) { return waiting(state, me); }
    if (round.is_over) {
      var isUnrated = state.is_duel && (round.standings || []).every(function (row) { return row.rating_change === null; });
      return outcome(round) + (isUnrated ? " It is not rated. " : " ") + waiting(state, me);
    }
    if (round.standings) { return inRace(state, me); }
    return "Round " + round.number + (state.game ? ": clear it together." : ": you are watching.");
  }

  return { minutes: minutes, rules: rules, racer: racer, outcome: outcome, status: status, isRacing: isRacing, leaving: leaving };
}());

// Places, times and scores, as a room and its screen write them.
Mines.roomFigures = (function () {
  "use strict";

  /** @param {number} place */
  function ordinal(place) {
    var isTeen = Math.floor(place / 10) % 10 === 1;
    return place + (!isTeen && ["", "st", "nd", "rd"][place % 10] || "th");
  }

  /** @param {number} count */
  function twoDigits(count) { return String(100 + count % 60).slice(1); }

  /** @param {number} seconds */
  function minutes(seconds) { return Math.floor(seconds / 60) + ":" + twoDigits(seconds); }

  /** @param {number} ms */
  function countdown(ms) {
    var seconds = Math.ceil(ms / 1000);
    return seconds < 3600 ? minutes(seconds) : minutes(Math.floor(seconds / 60)) + ":" + twoDigits(seconds);
  }

  /** @param {Wire.Leader & {has_left?: boolean}} racer */
  function racer(racer) {
    if (racer.time_ms !== null) { return (racer.time_ms / 1000).toFixed(2) + " s"; }
    if (racer.has_left) { return "Left"; }
    return (racer.status === "lost" ? "Out at " : "") + racer.progress + "%";
  }

  /** @param {Wire.Event} event @param {Wire.EventLine} line */
  function score(event, line) {
    if (event.format !== "knockout") { return Mines.plural(line.points, "point"); }
    if (event.status === "finished" && line.place === 1) { return "Winner"; }
    if (event.status === "running" && !line.is_out) { return "Still in"; }
    return event.status === "finished" && line.points === event.rounds ? "Final" : "Round " + line.points;
  }

  /** @param {Wire.Event} event @param {number} number Among those that count, from 1. */
  function round(event, number) {
    if (event.format === "arena") { return "The arena"; }
    return event.format === "knockout" && number === event.rounds ? "The final" : "Round " + number + " of " + event.rounds;
  }

  return { ordinal: ordinal, minutes: minutes, countdown: countdown, racer: racer, score: score, round: round };
}());

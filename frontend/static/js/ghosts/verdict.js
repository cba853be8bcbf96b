/**
 * Who won a race against a ghost, and by how much. Pure.
 * @param {Wire.Snapshot} state Of a game that has ended.
 * @param {number} ghostMs
 * @returns {Mines.GhostVerdict}
 */
Mines.ghostVerdict = function (state, ghostMs) {
  "use strict";
  var isOwn = state.role === "player";
  var name = state.seats[0].name;
  var lead = ghostMs - state.elapsed_ms;
  var margin = Mines.formatTime(Math.abs(lead));
  if (state.status !== "won") {
    return { title: "The ghost won", sentence: "The ghost cleared the board in " + Mines.formatTime(ghostMs) + ".", isBeaten: false };
  }
  if (lead > 0) {
    return { title: isOwn ? "You won!" : "The ghost lost", sentence: (isOwn ? "You" : name) + " beat the ghost by " + margin + ".", isBeaten: true };
  }
  if (lead < 0) {
    return { title: "The ghost won", sentence: "The ghost beat " + (isOwn ? "you" : name) + " by " + margin + ".", isBeaten: false };
  }
  return { title: "A dead heat", sentence: "The ghost took exactly as long.", isBeaten: false };
};

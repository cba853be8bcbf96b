// Keeps somebody in their room while they look at its replays, and brings them to the next round.
(function () {
  "use strict";
  var back = document.getElementById("back-to-room");
  var socket = Mines.createSocket(function () { return back.dataset.socket; });
  var shownRound = Number(back.dataset.round);

  socket.on("message", function (room) {
    if (room.type !== "room" || !room.round || room.round.is_over || room.round.number <= shownRound) { return; }
    shownRound = room.round.number;
    // A race's clock does not wait, and its countdown takes any click that was meant for this page.
    if (room.game && room.round.mode === "race") { return location.assign(room.url); }
    back.classList.add("primary");
    back.textContent = "Round " + room.round.number + " has begun: back to the room";
    Mines.toast("Round " + room.round.number + " has begun.");
  });
  socket.open();
}());

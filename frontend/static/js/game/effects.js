// A ripple on a flood, confetti on a win, and sound. None of them takes input or waits for anything.
Mines.extendGame(function (game) {
  "use strict";
  var FLOOD_CELLS = 9;
  var NOTES_HZ = { open: [520], flood: [440, 660], flag: [880], won: [523, 659, 784, 1047], lost: [150, 100, 60] };
  var still = matchMedia("(prefers-reduced-motion: reduce)");
  var audio = null;
  var shownEarly = {};

  function animate(className, cell, properties) {
    if (still.matches || document.hidden) { return; }
    var element = game.board.place(Mines.element("i", className), cell);
    Object.keys(properties).forEach(function (name) { element.style.setProperty(name, properties[name]); });
    setTimeout(function () { element.remove(); }, 1600);
  }

  function confetti(cell) {
    for (var piece = 0; piece < 48; piece += 1) {
      animate("confetti", cell, {
        "--turn": Math.random() + "turn",
        "--reach": 2 + Math.random() * 7,
        color: "hsl(" + piece * 47 + " 90% 60%)"
      });
    }
  }

  function play(sound) {
    if (!Mines.preferences.get("sound")) { return; }
    audio = audio || new AudioContext();
    audio.resume();
    NOTES_HZ[sound].forEach(function (hertz, index) {
      var start = audio.currentTime + index * 0.08;
      var tone = new OscillatorNode(audio, { type: "triangle", frequency: hertz });
      var volume = audio.createGain();
      volume.gain.setValueAtTime(0.15, start);
      volume.gain.exponentialRampToValueAtTime(0.001, start + 0.16);
      tone.connect(volume).connect(audio.destination);
      tone.start(start);
      tone.stop(start + 0.16);
    });
  }

  function showOpening(cell, opened) {
    if (opened >= FLOOD_CELLS) { animate("ripple", cell, { "--reach": Math.min(14, 1.6 * Math.sqrt(opened)) }); }
    play(opened >= FLOOD_CELLS ? "flood" : opened ? "open" : "flag");
  }

  game.on("game", function () { shownEarly = {}; });
  game.on("early", function (move, opened) {
    shownEarly[move.id] = true;
    showOpening([move.row, move.col], opened);
  });
  game.on("diff", function (diff, mine) {
    if (diff.row === null || game.view().restarting) { return; }
    var cell = [diff.row, diff.col];
    if (diff.status === "won") {
      confetti(cell);
      play("won");
    } else if (/X/.test(diff.cells)) {
      animate("ripple blast", cell, { "--reach": 9 });
      play("lost");
    } else if (!(mine && shownEarly[mine.id])) {
      showOpening(cell, Mines.cells.openedBy(diff));
    }
  });
});

/**
 * Draws progress against time, shading where the player hesitated. A click on it seeks.
 * @param {SVGElement} svg With a viewBox of 1000 by 100.
 * @param {Object} replay
 * @param {Object} reel
 * @param {number[]=} wasted The positions to mark.
 */
Mines.plotProgress = function (svg, replay, reel, wasted) {
  "use strict";
  var WIDTH = 1000;
  var HEIGHT = 100;

  function x(ms) { return (WIDTH * ms / (replay.duration() || 1)).toFixed(1); }

  function y(position) { return (HEIGHT - 1 - (HEIGHT - 4) * reel.progressAt(position)).toFixed(1); }

  function draw(className, path) {
    var element = svg.appendChild(document.createElementNS(svg.namespaceURI, "path"));
    element.setAttribute("class", className);
    element.setAttribute("d", path);
    return element;
  }

  function seek(event) {
    var box = svg.getBoundingClientRect();
    replay.goTo(replay.duration() * (event.clientX - box.left) / box.width);
  }

  var steps = "M0 " + y(0);
  for (var position = 1; position <= reel.length; position += 1) {
    if (y(position) !== y(position - 1)) { steps += "H" + x(reel.timeOf(position)) + "V" + y(position); }
  }
  steps += "H" + WIDTH;

  draw("plot-area", steps + "V" + HEIGHT + "H0z");
  reel.hesitations().forEach(function (gap) {
    draw("plot-hesitation", "M" + x(gap.from) + " 0V" + HEIGHT + "H" + x(gap.from + gap.ms) + "V0z");
  });
  if (wasted && wasted.length) {
    draw("plot-waste", wasted.map(function (position) { return "M" + x(reel.timeOf(position)) + " " + HEIGHT + "v-16"; }).join(""));
  }
  draw("plot-line", steps);
  var playhead = draw("plot-playhead", "M0 0");

  replay.on("time", function (ms) { playhead.setAttribute("d", "M" + x(ms) + " 0V" + HEIGHT); });
  svg.addEventListener("click", seek);
  svg.addEventListener("pointermove", function (event) {
    if (event.buttons === 1 && event.pointerType === "mouse") { seek(event); }
  });
};

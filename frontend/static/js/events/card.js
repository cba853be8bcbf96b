/**
 * The card of an event: how far it is, its podium, and a host's buttons.
 * @param {Mines.Room} room
 * @param {"event"|"next_event"} which
 */
Mines.eventCard = function (room, which) {
  "use strict";
  var PODIUM = 3;
  var card = room.part(which.replace("_", "-"));

  /** @param {string} name */
  function field(name) { return /** @type {HTMLElement} */ (card.querySelector("[data-field='" + name + "']")); }

  function showProgress() {
    var event = room.state()[which];
    var progress = event ? Mines.eventWording.progress(event, room.state(), room.msUntil) : "";
    if (field("progress").textContent !== progress) { field("progress").textContent = progress; }
  }

  /** @param {Wire.EventLine} line */
  function step(line) {
    var item = Mines.element("li");
    item.append(Mines.element("bdi", "", line.name), Mines.element("span", "step", Mines.roomFigures.ordinal(line.place)));
    return item;
  }

  /** @param {Wire.Event} event */
  function show(event) {
    var round = room.state().round;
    var steers = room.can("organise") && /scheduled|running/.test(event.status);
    var isLast = event.next_at_ms === null && event.rounds_counted + 1 === event.rounds;
    var podium = field("podium");
    field("title").textContent = event.title;
    field("scoring").textContent = event.scoring + " " + event.ties;
    podium.hidden = event.status !== "finished";
    podium.textContent = "";
    podium.append.apply(podium, podium.hidden ? [] : event.standings.slice(0, PODIUM).map(step));
    field("hurry").hidden = !steers || event.next_at_ms === null;
    field("hold").hidden = !steers || isLast && !event.is_held;
    field("hold").textContent = event.is_held ? "Stop holding" : event.status === "scheduled" ? "Hold the start" : "Hold the next round";
    field("void").hidden = !steers || which !== "event" || !round || round.is_void;
    field("void").textContent = room.isRunning() ? "Void this round" : "Void the last round";
    field("cancel").hidden = !steers;
    field("page").hidden = event.status === "scheduled";
    field("page").setAttribute("href", event.url);
    showProgress();
  }

  /**
   * What is shown at the click is what it acts on, however long a question then stands.
   * @param {string} name
   * @param {(path: string, event: Wire.Event) => void} act
   */
  function onClick(name, act) {
    field(name).addEventListener("click", function () {
      var event = room.state()[which];
      if (event) { act("/events/" + event.number, event); }
    });
  }

  onClick("hurry", function (path, event) {
    function start() { room.request("POST", path + "/next", null); }
    if (event.status === "running") { return start(); }
    room.confirm("Start " + event.title + " now?", "It is planned for " + Mines.momentOf(new Date(event.starts_at)) + ".", "Start it", start);
  });
  onClick("hold", function (path, event) { room.request("PATCH", path, { is_held: !event.is_held }); });
  onClick("void", function (path) {
    var round = /** @type {Wire.Round} */ (room.state().round);
    room.confirm("Void this round?", "It stops counting, and another round is played in its place.", "Void it", function () {
      room.request("DELETE", path + "/rounds/" + round.number, null);
    });
  });
  onClick("cancel", function (path, event) {
    room.confirm("Cancel " + event.title + "?", "It ends with no winner, and adds nothing to the room’s table.", "Cancel the event", function () {
      room.request("DELETE", path, null);
    });
  });

  room.on("tick", showProgress);
  room.on("change", function (state, before) {
    var event = state[which];
    var earlier = before && before[which];
    card.hidden = !event;
    if (!event) { return; }
    show(event);
    if (earlier && (earlier.status !== event.status || earlier.next_at_ms !== event.next_at_ms || earlier.is_held !== event.is_held)) {
      room.announce(Mines.eventWording.status(state, room.me(), room.msUntil) || field("progress").textContent || "");
    }
  });
};

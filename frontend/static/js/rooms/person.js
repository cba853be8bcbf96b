/**
 * Makes one row of a list of people, for `Mines.keyedList`.
 * @param {Mines.Room} room
 * @param {() => ?string} shownGame The id of the board on show.
 * @returns {(person: Mines.Person) => HTMLElement}
 */
Mines.createPersonRow = function (room, shownGame) {
  "use strict";
  var element = Mines.element;
  var row = element("li");
  var line = row.appendChild(element("div", "person"));
  var place = element("strong", "place");
  /** @type {HTMLElement} */
  var mark = element("span");
  var who = element("div", "who");
  var name = who.appendChild(element("bdi", "name"));
  var detail = who.appendChild(element("span", "muted"));
  var ready = element("span", "badge success", "Ready");
  var figure = element("span", "figure-text");
  var watch = element("button", "button small", "View");
  var options = element("button", "button quiet small", "⋯");
  var bar = row.appendChild(element("div", "progress"));
  var filled = bar.appendChild(element("span"));
  /** @type {Mines.Person} */
  var shown;

  function round() { return /** @type {Wire.RaceRound} */ (room.state().round); }

  function mayWatch() { return round().is_over || round().open_boards && !Mines.roomWording.isRacing(room.state(), room.me()); }

  /** @param {Wire.Member} member */
  function ofMember(member) {
    var state = room.state();
    return [
      member.id === state.you && "You",
      member.is_host ? "Host" : member.is_owner ? "Owner" : member.is_cohost && "Co-host",
      member.slot === null && (member.is_benched ? "Benched" : "Watching"),
      !member.is_connected && "Away",
      member.rating !== null && "Rating " + member.rating,
      !state.event && member.wins && Mines.plural(member.wins, "win"),
      !state.event && member.points && !state.is_duel && Mines.plural(member.points, "point"),
      member.head_start_s && state.rules.mode === "race" && member.head_start_s + " s head start"
    ];
  }

  /** @param {Wire.RaceLine} racer */
  function ofRace(racer) {
    var penaltyMs = round().penalty_ms * racer.mines_hit;
    var change = racer.rating_change;
    if (!shown.showsRace) { return [!round().is_void && "Last round: " + Mines.roomFigures.racer(racer)]; }
    return [
      penaltyMs && Mines.plural(racer.mines_hit, "mine") + ", +" + penaltyMs / 1000 + " s",
      change !== null && "Rating " + (change ? (change < 0 ? "−" : "+") + Math.abs(change) : "unchanged")
    ];
  }

  line.append(place, mark, who, ready, figure, watch, options);
  bar.setAttribute("role", "progressbar");
  watch.type = options.type = "button";
  watch.addEventListener("click", function () { if (shown.racer) { room.emit("view", shown.racer.game); } });
  options.addEventListener("click", function () { if (shown.member) { room.emit("options", shown.member); } });

  return function (person) {
    var member = person.member;
    var racer = person.racer;
    var isMe = person.player === room.me().player;
    var newMark = Mines.playerMark(member ? member.slot : null);
    /** @type {unknown[]} */
    var details = member ? ofMember(member) : [isMe && "You"];
    shown = person;
    mark.replaceWith(mark = newMark);
    row.className = [mark.classList[1], person.showsRace && racer && racer.status, isMe && "me",
      member && !member.is_connected && "away", person.followsAGap && "after-a-gap"].filter(Boolean).join(" ");
    row.dataset.member = member ? String(member.id) : "";
    place.textContent = person.place ? String(person.place) : "";
    name.textContent = person.name;
    detail.textContent = details.concat(racer ? ofRace(racer) : []).filter(Boolean).join(" · ");
    ready.hidden = !(member && member.is_ready);
    figure.textContent = person.figure || "";
    watch.hidden = !(racer && mayWatch());
    watch.setAttribute("aria-label", "View the board of " + person.name);
    watch.setAttribute("aria-pressed", String(Boolean(racer && racer.game.id === shownGame())));
    options.hidden = !member || room.state().is_duel || !(isMe || room.can("host"));
    options.setAttribute("aria-label", "Options for " + person.name);
    bar.hidden = !(racer && person.showsRace);
    bar.setAttribute("aria-label", person.name);
    bar.setAttribute("aria-valuenow", String(racer ? racer.progress : 0));
    filled.style.width = (racer ? racer.progress : 0) + "%";
    return row;
  };
};

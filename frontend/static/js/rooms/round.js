/** The card for a round: a race's standings as they change, or who did what in co-op. */
Mines.roomRound = function (room, game) {
  "use strict";
  var element = Mines.element;
  var part = room.part;
  var words = Mines.roomWording;
  var sinceClose = null;

  function mayWatch() {
    var round = room.state().round;
    var mine = round.standings.find(function (row) { return row.player === room.me().player; });
    return round.is_over || round.open_boards && !(mine && mine.status === "playing");
  }

  function notes(racer) {
    var penaltyMs = room.state().round.penalty_ms * racer.mines_hit;
    var change = racer.rating_change;
    return [
      penaltyMs && Mines.plural(racer.mines_hit, "mine") + ", +" + penaltyMs / 1000 + " s",
      change !== null && "Rating " + (change ? (change < 0 ? "−" : "+") + Math.abs(change) : "unchanged")
    ].filter(Boolean).join(" · ");
  }

  function createRow(first) {
    var row = element("li");
    var place = element("strong", "place");
    var name = element("bdi", "name");
    var figure = element("span", "figure-text");
    var watch = element("button", "button small", "View");
    var bar = element("div", "progress");
    var filled = bar.appendChild(element("span"));
    var note = element("span", "muted note");
    row.append(place, element("span"), name, figure, watch, bar, note);
    bar.setAttribute("role", "progressbar");
    watch.type = "button";
    watch.addEventListener("click", function () { room.emit("view", first.game); });

    return function (racer) {
      var round = room.state().round;
      var mark = room.markOf(racer.player);
      place.nextSibling.replaceWith(mark);
      row.className = mark.classList[1] + " " + racer.status;
      place.textContent = round.is_over && !round.has_result ? "–" : racer.place;
      name.textContent = racer.name;
      figure.textContent = words.racer(racer);
      note.textContent = notes(racer);
      filled.style.width = racer.progress + "%";
      bar.setAttribute("aria-label", racer.name);
      bar.setAttribute("aria-valuenow", racer.progress);
      watch.hidden = !mayWatch();
      watch.setAttribute("aria-label", "View the board of " + racer.name);
      watch.setAttribute("aria-pressed", Boolean(game.state()) && game.state().game === racer.game.id);
      return row;
    };
  }

  var showRacers = Mines.keyedList(part("standings"), function (racer) { return racer.game.id; }, createRow);
  var spoken = {};

  function showStandings() {
    var standings = room.state().round && room.state().round.standings || [];
    var earlier = spoken;
    spoken = {};
    part("standings").hidden = !standings.length;
    showRacers(standings);
    standings.forEach(function (racer) {
      spoken[racer.game.id] = racer.status;
      if (earlier[racer.game.id] === "playing" && /won|lost/.test(racer.status)) {
        if (racer.status === "won" && racer.place === 1) { return Mines.toast(racer.name + " cleared the board."); }
        room.announce(racer.name + (racer.status === "won" ? " cleared the board" : " is out"));
      }
    });
  }

  function contributionRow(contribution) {
    var row = element("tr");
    var who = row.appendChild(element("th"));
    who.scope = "row";
    who.append(room.markOf(contribution.player), " ", element("bdi", "", contribution.name));
    [contribution.opened, contribution.flags, contribution.hit.length].forEach(function (count) {
      row.appendChild(element("td", "number", String(count)));
    });
    return row;
  }

  function showTimeLeft() {
    part("time-left").textContent = sinceClose ? words.minutes(Math.max(0, Math.ceil(-sinceClose() / 1000))) + " left" : "";
  }

  room.on("standings", showStandings);
  game.on("game", showStandings);
  game.on("diff", function (diff, mine) {
    var penaltyMs = mine && room.state().round.penalty_ms * Mines.cells.count([String(diff.cells)], /X/g);
    if (penaltyMs) { Mines.toast("That mine adds " + penaltyMs / 1000 + " s to your time."); }
  });
  room.on("change", function (state, before) {
    var round = state.round || {};
    var contributions = (round.contributions || []).slice().sort(function (one, other) { return other.opened - one.opened; });
    var body = part("contributions").tBodies[0];
    part("round").hidden = !(round.standings || contributions.length);
    part("round-title").textContent = "Round " + round.number;
    part("contributions").hidden = !contributions.length;
    body.replaceChildren.apply(body, contributions.map(contributionRow));
    part("race-replay").hidden = !round.replay_url;
    part("race-replay").href = round.replay_url || "/";
    sinceClose = round.standings && !round.is_over ? Mines.stopwatch(-round.closes_in_ms) : null;
    showTimeLeft();
    showStandings();
    if (round.is_over && before && before.round && !before.round.is_over) { room.announce(words.outcome(round)); }
  });
  setInterval(showTimeLeft, 500);
  part("side").prepend(part("round"));
};

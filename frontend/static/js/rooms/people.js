/**
 * A room's one list of people: whoever is in its table, in that order, and then the rest. Pure.
 * While a race runs, the table is the race's. Otherwise it is the event's, if there is one.
 * @param {Wire.Room} state
 * @returns {Mines.Person[]}
 */
Mines.peopleOf = function (state) {
  "use strict";
  var round = /** @type {Partial<Wire.RaceRound>} */ (state.round || {});
  var racers = round.standings || [];
  var entrants = state.event ? state.event.standings : [];
  var isByEvent = entrants.length > 0 && (round.is_over || !racers.length);
  var hasPlaces = isByEvent || !round.is_over || round.has_result && !round.is_void;
  /** @type {Mines.Person[]} */
  var people = [];
  /** @type {Record<string, Mines.Person>} */
  var byPlayer = Object.create(null);

  /** @param {{player: string, name: string}} named @param {?number} place */
  function add(named, place) {
    people.push(byPlayer[named.player] = { player: named.player, name: named.name, place: hasPlaces ? place : null });
  }

  if (isByEvent) {
    entrants.forEach(function (line) { add(line, line.place); });
  } else {
    racers.forEach(function (line) { add(line, line.place); });
  }
  // Where the lists are cut, a member may have been sent for the sake of the other table.
  var isListed = state.is_whole || !people.length;
  state.members.slice().sort(function (one, other) {
    return Number(one.slot === null) - Number(other.slot === null) || other.wins - one.wins || other.points - one.points;
  }).forEach(function (member) {
    if (!byPlayer[member.player] && (isListed || member.id === state.you)) { add(member, null); }
    if (byPlayer[member.player]) { byPlayer[member.player].member = member; }
  });
  racers.forEach(function (line) {
    var person = byPlayer[line.player];
    // The two tables are cut in different places, so only some of the others would have a line.
    var isShown = !isByEvent || state.is_whole || person && person.member && person.member.id === state.you;
    if (person && isShown) { person.racer = line; }
  });
  entrants.forEach(function (line) { if (byPlayer[line.player]) { byPlayer[line.player].entrant = line; } });
  people.forEach(function (person, index) {
    var event = state.event;
    person.figure = isByEvent && event && person.entrant ? Mines.roomFigures.score(event, person.entrant) :
      !isByEvent && person.racer ? Mines.roomFigures.racer(person.racer) : "";
    person.showsRace = !isByEvent;
    // The leaders come first, and then those near this member.
    person.followsAGap = !state.is_whole && index > 0 && (person.place || 0) > index + 1 && (people[index - 1].place || 0) <= index;
  });
  return people;
};

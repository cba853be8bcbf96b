"""Callers and things that exist, which take a generated request past its 404s and 403s."""

from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from tests.support import daily, ghosts, puzzles
from tests.support.boards import PROVABLE, lose
from tests.support.commands import win_a_game
from tests.support.imports import imported
from tests.support.programs import wait_until
from tests.support.replay_files import made
from tests.support.rooms import Party, at_go
from tests.support.visitor import Visitor


class Situation(NamedTuple):
    caller: Visitor
    values: dict
    """By the name of a parameter or a field."""


def situations_for(server, path):
    """Made afresh for each operation, as one may leave a room or end a friendship."""
    ada, guest = Visitor(server).sign_up(), Visitor(server)
    if path.startswith("/api/games/"):
        found = _with_games(ada, guest)
    elif path.startswith("/api/screens/") or "/events/" in path:
        found = _with_events(ada, guest)
    elif path.startswith("/api/rooms/"):
        found = _with_rooms(ada, guest)
    elif path.startswith(("/api/puzzles/", "/api/mistakes/", "/api/rush", "/api/lessons")):
        found = _with_puzzles(ada, guest)
    elif path.startswith("/api/imports"):
        found = [
            (each, {"code": imported(each)["id"], "file": made("avf")}) for each in (ada, guest)
        ]
    elif path == "/api/daily/copy":
        found = _with_a_past_day(ada, guest)
    else:
        found = _with_people(ada, guest)
    return [Situation(caller, {"difficulty": "beginner", **values}) for caller, values in found]


def _with_games(ada, guest):
    won, lost, playing = win_a_game(ada), ada.game_on(*PROVABLE.layout), ada.new_game()
    for game, clicks in (lost, [PROVABLE.opening, PROVABLE.fatal]), (playing, [(4, 4)]):
        with ada.join(game) as socket:
            for click in clicks:
                socket.move("reveal", *click)
    wait_until(lambda: "review" in ada.get(f"/api/games/{lost['id']}/result").json()["result"])
    games = [{"code": game["id"], "move": 1} for game in (won, lost, playing, ada.new_game())]
    of_others = games[0], games[2], {"code": ghosts.win(ada)["id"]}
    return [(ada, game) for game in games] + [(guest, game) for game in of_others]


def _with_puzzles(ada, guest):
    game, _ = lose(ada, PROVABLE)
    puzzle, rush = puzzles.fetch(ada), ada.post("/api/rush").json()
    common = {"game": game["id"], "slug": "1-1", "code": puzzle["id"], "turn": rush["turn"]}
    cells = [puzzles.right(each) for each in (puzzle, rush["puzzle"])]
    values = [{**common, "row": row, "col": col} for row, col in cells]
    return [(ada, values[0]), (ada, values[1]), (guest, values[0])]


def _with_a_past_day(ada, guest):
    daily.begin(Visitor(ada.server).sign_up())
    ada.server.sql(
        "INSERT INTO games_sharedlayout (mines, opening, sealed_until, open_to_finishers,"
        " open_to_watchers) SELECT mines, opening, '2020-01-02', TRUE, FALSE"
        " FROM games_sharedlayout WHERE open_to_finishers LIMIT 1"
    )
    ada.server.sql(
        "INSERT INTO daily_day (date, layout_id)"
        " SELECT '2020-01-01', MAX(id) FROM games_sharedlayout"
    )
    return [(visitor, {"day": "2020-01-01"}) for visitor in (ada, guest)]


def _with_rooms(ada, guest):
    friend = Visitor(ada.server).sign_up()
    ada.befriend(friend)
    coop, race, raced = (Party(ada, guest, mode=mode) for mode in ("coop", "race", "race"))
    race.start()
    raced.start()
    raced.do("POST", "/end")

    def values(party):
        link, member_id = party.link, party.member(guest)["id"]
        ids = {"code": link["id"], "invite": link["invite"], "member_id": member_id}
        numbers = {"round": 1, "number": 1, "rounds": 2, "minutes": 1}
        return {**ids, **numbers, "join_code": link["join_code"], "player": friend.name}

    coop, race, raced = map(values, (coop, race, raced))
    return [(ada, coop), (ada, race), (ada, raced), (guest, race), (guest, coop), (friend, coop)]


def _with_events(ada, guest):
    """A series in its break, after a round that Ada won; a knockout in play; an arena to come."""
    series, knockout, arena = (Party(ada, guest, mode="race") for _ in range(3))
    knockout.do("POST", "/events", format="knockout")
    tomorrow = datetime.now(UTC) + timedelta(days=1)
    arena.do("POST", "/events", format="arena", minutes=1, starts_at=tomorrow.isoformat())
    series.do("POST", "/events", format="series", rounds=2, break_s=600)
    series.do("PATCH", "/me", is_on_screen=True)
    game = wait_until(lambda: series.seen_by()["game"], what="the first round")
    with ada.join(game) as socket:
        at_go(socket).clear(ada.server.layout(game["id"]))
    series.do("POST", "/end")

    def values(party):
        key = party.link["screen_url"].split("/")[2]
        return {"code": party.link["id"], "key": key, "number": 1, "round_number": 1}

    series, knockout, arena = map(values, (series, knockout, arena))
    return [(ada, series), (ada, knockout), (ada, arena), (guest, series)]


def _with_people(ada, guest):
    friend, asker, stranger = (Visitor(ada.server).sign_up() for _ in range(3))
    ada.befriend(friend)
    asker.post("/api/friends", json={"player": ada.name}).raise_for_status()
    with friend.join(friend.new_game()) as socket:
        socket.move("reveal", 4, 4)
    pairs = [(ada, friend), (ada, asker), (ada, stranger), (ada, ada), (guest, ada)]
    return [(caller, {"name": other.name, "player": other.name}) for caller, other in pairs]

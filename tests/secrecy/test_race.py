"""One race is run on two servers with different mines. Until it ends, nobody can tell which."""

import json
from contextlib import ExitStack

import pytest

from tests.secrecy.recording import GAME_PATHS, LAYOUT, Recording, crawl, steady, twin_of
from tests.secrecy.twins import MINE, SAFE, even_out_times, ids_of, plant, wait_for_reviews
from tests.support.rooms import Party, at_go
from tests.support.server import Server
from tests.support.visitor import Visitor, cells_marked

pytestmark = pytest.mark.early

CAST = ("racer", "eliminated", "spectator", "stranger")


def run_race(server, layout, open_boards):
    """What each visitor had received before the round closed and after, and the boards shown."""
    cast = {name: Visitor(server).sign_up(name) for name in CAST}
    party = Party(
        cast["racer"],
        cast["eliminated"],
        mode="race",
        difficulty="intermediate",
        open_boards=open_boards,
    )
    party.admit(cast["spectator"], watch=True)
    games = party.start()[:2]
    plant(server, games[0], layout)
    recordings = {name: Recording(visitor) for name, visitor in cast.items()}
    codes = [game["id"] for game in games]

    def look_everywhere():
        paths = [party.api, party.link["url"], f"{party.link['url']}rounds/1/", "/api/lobby"]
        paths += [path.format(code) for path in GAME_PATHS for code in codes]
        paths += ["/players/racer/", "/players/eliminated/", "/players/eliminated/live/"]
        for name, visitor in cast.items():
            crawl(visitor, paths)
            visitor.post(f"/api/games/{codes[1]}/retry", json={"move": 0})
            for path in *(game["socket"] for game in games), party.link["socket"]:
                with visitor.connect(path) as connection:
                    recordings[name].parts.append(connection.recv(30))
        ids = *codes, *ids_of(party)
        return {name: steady(recording.text(*ids)) for name, recording in recordings.items()}

    with ExitStack() as stack:
        for visitor in party.people:  # So that nobody comes and goes in the roster.
            stack.enter_context(party.listen(visitor))
        racer, eliminated = (
            recordings[name].listen(stack.enter_context(cast[name].join(game)))
            for name, game in zip(CAST, games, strict=False)
        )
        at_go(racer).move("reveal", *SAFE, id="safe")
        at_go(eliminated).move("flag", 15, 15, id="probe")
        eliminated.move("reveal", *MINE, id="fatal")
        for socket in racer, eliminated:
            socket.move("hint", id="hint")
        wait_for_reviews(server)
        eliminated.send("sync")
        eliminated.until("snapshot")
        even_out_times(server)
        during, shown = look_everywhere(), racer.board
        party.do("POST", "/end")
        return during, look_everywhere(), shown


@pytest.fixture(scope="module", params=[False, True], ids=["closed boards", "open boards"])
def races(request, tmp_path_factory):
    with Server(tmp_path_factory.mktemp("dealt")) as server:
        *one, board = run_race(server, LAYOUT, request.param)
    assert MINE in cells_marked(LAYOUT, "*")
    with Server(tmp_path_factory.mktemp("twin")) as server:
        *other, _ = run_race(server, twin_of(LAYOUT, board), request.param)
    return one, other


@pytest.mark.parametrize("name", CAST)
def test_nothing_received_during_a_race_depends_on_a_hidden_mine(races, name):
    (one, _), (other, _) = races

    assert one[name] == other[name]
    assert any("not_found" in line or "sealed" in line for line in one[name])


@pytest.mark.parametrize("name", CAST)
def test_once_the_round_has_closed_everyone_sees_the_difference(races, name):
    (_, one), (_, other) = races

    assert any(LAYOUT[-1] in line for line in one[name])
    assert not any(LAYOUT[-1] in line for line in other[name])


def test_with_closed_boards_nobody_receives_a_cell_of_anothers_game(server):
    racer, eliminated, spectator, stranger = (Visitor(server) for _ in CAST)
    party = Party(racer, eliminated, mode="race", difficulty="intermediate")
    party.admit(spectator, watch=True)
    running, lost, _ = party.start()
    with eliminated.join(lost) as socket:
        at_go(socket).move("reveal", *cells_marked(server.layout(lost["id"]), "*")[0])

    onlookers = [(racer, lost), (eliminated, running), (spectator, running), (stranger, lost)]
    for visitor, game in onlookers:
        assert {visitor.get(path.format(game["id"])).status_code for path in GAME_PATHS} == {404}
        with visitor.connect(game["socket"]) as connection:
            assert json.loads(connection.recv(30))["code"] == "not_found"

"""A race over real sockets, on one process and on two with PostgreSQL and Redis."""

import json
from concurrent.futures import ThreadPoolExecutor

import pytest

from games.replays.long_games import MAX_SHORT_MOVES
from tests.support import ghosts
from tests.support.ghosts import MINE, OPENED, OPENING, REST, WALLED
from tests.support.rooms import at_go
from tests.support.visitor import Visitor, close_code


@pytest.fixture(params=["sqlite", "postgresql"])
def servers(request):
    if request.param == "sqlite":
        return (request.getfixturevalue("server"),) * 2
    return request.getfixturevalue("two_servers")


def test_a_friend_is_told_watches_the_race_and_follows_to_the_next_try(servers):
    ada, bob = (Visitor(server).sign_up() for server in servers)
    ada.befriend(bob)
    source = ghosts.win(ada, visibility="friends")

    with ada.connect("/ws/invitations/") as inbox:
        assert json.loads(inbox.recv(30)) == {"type": "invitations", "invitations": []}
        race = ghosts.start(bob, source)
        [notice] = json.loads(inbox.recv(30))["ghost_notices"]
    assert (notice["name"], notice["url"]) == (bob.name, race["url"])

    with bob.join(race) as racing, ada.join(race) as watching:
        assert at_go(racing).board == at_go(watching).board == OPENED
        assert racing.move("new")["code"] == racing.move("pause")["code"] == "not_allowed"
        assert racing.clear(WALLED)["status"] == "won"
        watching.until("diff", status="won")
        again = ghosts.start(bob, source)
        assert watching.until("next_game")["game"] == again["id"]


def test_hiding_the_ghost_sends_spectators_away_and_lets_the_racer_finish(servers):
    ada, bob = (Visitor(server).sign_up() for server in servers)
    source = ghosts.win(ada)
    race = ghosts.start(bob, source)

    with bob.join(race) as racing, Visitor(bob.server).join(race) as watching:
        ada.send("PATCH", f"/api/games/{source['id']}", json={"visibility": "private"})

        assert close_code(watching) == 4404
        assert at_go(racing).clear(WALLED)["status"] == "won"


def test_two_tabs_that_start_at_once_get_one_race(servers):
    source, bob = ghosts.win(Visitor(servers[0])), Visitor(servers[1]).sign_up()

    with ThreadPoolExecutor(4) as threads:
        answers = list(threads.map(bob.post, [f"/api/games/{source['id']}/ghost"] * 4))

    assert sorted(answer.status_code for answer in answers) == [200, 200, 200, 201]
    assert len({answer.json()["id"] for answer in answers}) == 1


def test_a_long_log_makes_as_short_a_ghost_and_a_race_of_one_move(server):
    ada, bob = Visitor(server), Visitor(server)
    source = ada.game_on(*WALLED)
    with ada.join(source, max_queue=None) as socket:
        for kind in ("flag", "unflag") * (MAX_SHORT_MOVES // 2):
            socket.send(kind, *MINE)
        for cell in OPENING, *REST:
            socket.move("reveal", *cell)

    ghost = bob.get(f"/api/games/{source['id']}/ghost").json()
    race = ghosts.race(bob, source, MINE)

    assert len(ghost["steps_ms"]) == 18 and ghost["steps_ms"][-1] == ghost["time_ms"]
    moves = bob.get(f"/api/games/{race['id']}/replay").json()["moves"]
    assert [(move["row"], move["col"]) for move in moves] == [OPENING, MINE]

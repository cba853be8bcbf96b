"""A flood of the solver as the flooder and the others meet it, with the default limits."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest

from tests.support.boards import PROVABLE
from tests.support.rooms import Party
from tests.support.server import Server
from tests.support.visitor import Visitor

SCHOOL, HOME = "192.0.2.1", "198.51.100.1"
SLOWEST = {"rows": 100, "cols": 100, "mines": 6500}


@pytest.fixture
def server(tmp_path):
    """One each, so that no flood outlasts its test."""
    with Server(tmp_path, RATE_LIMITS="on", TRUSTED_PROXIES="1") as running:
        yield running
    assert "Traceback" not in running.log, running.log


@pytest.fixture
def stack(server):
    with ExitStack() as stack:
        yield stack


def click_together(stack, visitors, **board):
    """Returns a function for each, which waits for its answer."""
    games = [visitor.new_game(**board, no_guess=True) for visitor in visitors]
    sockets = [stack.enter_context(v.join(game)) for v, game in zip(visitors, games, strict=True)]
    sent = [(socket, socket.send("reveal", 4, 4)) for socket in sockets]
    return [lambda socket=socket, move_id=id_: socket.answer_to(move_id) for socket, id_ in sent]


def check_served(visitor):
    with visitor.join(visitor.game_on(*PROVABLE.layout)) as socket:
        socket.move("reveal", *PROVABLE.opening)
        assert socket.move("hint")["safe"] == [[0, 0]]
    with visitor.join(visitor.new_game(difficulty="beginner", no_guess=True)) as socket:
        assert socket.move("reveal", 4, 4)["status"] == "playing"
    Party(visitor, mode="race").start()
    assert visitor.sign_up().post("/api/daily/attempt").status_code == 201


@pytest.mark.parametrize(("players", "whose"), [(1, "your other"), (12, "from your network")])
def test_a_flood_is_told_what_to_do_while_others_are_served(server, stack, players, whose):
    flooders = [Visitor(server, SCHOOL) for _ in range(players)] * (12 // players)
    answers = click_together(stack, flooders, **SLOWEST)

    check_served(Visitor(server, SCHOOL))
    check_served(Visitor(server, HOME))

    last_first = (answer() for answer in reversed(answers))
    refusal = next(answer for answer in last_first if whose in answer.get("message", ""))
    assert refusal["code"] == "cannot_deal"
    assert refusal["message"].endswith("Click again in a moment, or choose a smaller board.")


def test_race_starts_come_out_of_their_hosts_share(server):
    host = Visitor(server, SCHOOL)
    parties = [Party(host, mode="race", **SLOWEST) for _ in range(6)]

    with ThreadPoolExecutor(len(parties)) as threads:
        answers = list(threads.map(lambda party: host.post(f"{party.api}/start"), parties))

    refused = [answer for answer in answers if "your other requests" in answer.text]
    assert {(a.status_code, a.json()["code"]) for a in refused} == {(409, "cannot_deal")}


def test_a_class_behind_one_router_starts_together(server, stack):
    pupils = [Visitor(server, SCHOOL) for _ in range(30)]

    for difficulty in "beginner", "expert":
        answers = click_together(stack, pupils, difficulty=difficulty)

        assert [answer().get("status") for answer in answers] == ["playing"] * 30

import sqlite3
from contextlib import closing, suppress

import pytest
from websockets import ConnectionClosed

from games.runtime.throttle import BURST, Throttle, Verdict
from tests.support.cursors import GONE, ask, kinds, next_point, point, settle
from tests.support.rooms import Party
from tests.support.server import Server
from tests.support.visitor import Visitor, close_code


@pytest.fixture
def watching(server, game, socket):
    with Visitor(server).join(game) as joined:
        yield ask(joined)


def test_only_a_spectator_who_asked_is_sent_the_cursor(server, guest, game, socket, watching):
    with Visitor(server).join(game) as released, guest.join(game) as second_tab:
        ask(second_tab)

        point(socket, 2.504, 3)
        assert watching.until("cursor") == {"type": "cursor", "row": 2.5, "col": 3}
        point(socket, *GONE)
        assert next_point(watching) == GONE

        for other in released, second_tab, socket:
            settle(other)
            assert kinds(other) <= {"snapshot", "watchers", "pong"}


def test_whoever_asks_later_is_shown_a_cursor_that_rests(server, game, socket, watching):
    point(socket, 1, 1)
    next_point(watching)

    with Visitor(server).join(game) as latecomer:
        latecomer.send("cursors")

        assert next_point(latecomer) == (1, 1)


def test_a_cursor_that_comes_while_nobody_watches_is_dropped(server, game, socket):
    point(socket, 1, 1)
    settle(socket)

    with Visitor(server).join(game) as watching:
        watching.send("cursors")
        settle(watching)
        point(socket, 2, 2)

        assert next_point(watching) == (2, 2)
        assert sum('"cursor"' in frame for frame in watching.frames) == 1


def test_a_restart_takes_it_away_before_it_could_lapse(socket, watching):
    point(socket, 1, 1)
    next_point(watching)

    socket.move("new")

    assert watching.until("cursor")["row"] is None


def test_a_spectator_who_loses_access_is_sent_no_more(guest, game, socket, watching):
    guest.send("PATCH", f"/api/games/{game['id']}", json={"visibility": "private"})
    point(socket, 1, 1)

    assert close_code(watching) == 4404
    assert "cursor" not in kinds(watching)


def test_a_spectator_cannot_send_one(watching):
    point(watching, 1, 1)

    assert watching.until("error")["code"] == "not_a_player"


def test_a_co_op_player_is_told_to_use_the_room(server):
    party = Party(Visitor(server))
    [game] = party.start()
    with party.host.join(game) as socket:
        point(socket, 1, 1)

        error = socket.until("error")

    assert (error["code"], "room" in error["message"]) == ("not_allowed", True)


@pytest.mark.parametrize(
    ("fields", "code", "named"),
    [
        ('"row": 1', "bad_message", "col"),
        ('"row": 1, "col": null', "bad_message", "both"),
        ('"row": "1", "col": 1', "bad_message", "row"),
        ('"row": true, "col": 1', "bad_message", "row"),
        ('"row": NaN, "col": 1', "bad_message", "row"),
        ('"row": 1, "col": 1e999', "bad_message", "col"),
        (f'"row": 1, "col": {10**400}', "bad_message", "col"),
        ('"row": 5, "col": 1', "out_of_bounds", "5 rows"),
        ('"row": 1, "col": -0.01', "out_of_bounds", "Column -0.01"),
    ],
    ids=lambda value: value[:24],
)
def test_a_bad_cursor_gets_an_error_and_the_next_goes_on(socket, watching, fields, code, named):
    socket.connection.send(f'{{"type": "cursor", {fields}}}')

    error = socket.until("error")

    assert (error["code"], error["id"]) == (code, None)
    assert named in error["message"]
    point(socket, 4.999, 0)
    assert next_point(watching) == (4.99, 0)


def test_it_is_in_neither_the_database_nor_the_log(tmp_path):
    with Server(tmp_path) as server:
        player = Visitor(server)
        game = player.new_game()
        with player.join(game) as socket, Visitor(server).join(game) as watching:
            socket.move("flag", 0, 0)
            ask(watching)
            with closing(sqlite3.connect(server.sqlite_file)) as database:
                before = list(database.iterdump()), server.log

                point(socket, 1.23, 4.56)

                assert next_point(watching) == (1.23, 4.56)
                assert (list(database.iterdump()), server.log) == before


def test_what_may_not_wait_is_refused_and_runs_up_no_debt():
    throttle = Throttle(now=0)

    charges = [throttle.charge(1, 0, may_wait=False) for _ in range(BURST + 100)]

    assert charges == [(Verdict.ADMIT, 0)] * BURST + [(Verdict.REFUSE, 0)] * 100
    assert throttle.charge(1, 0.02, may_wait=False) == (Verdict.ADMIT, 0)


def test_too_many_cursors_are_dropped_and_cost_no_move(strict_server):
    player = Visitor(strict_server)
    with player.join(player.new_game()) as socket:
        # Each one that is looked at gets an error. From the moves' allowance, these would take all
        # that can be taken without a refusal.
        for _ in range(900):
            point(socket, 99, 0)
        sent = [socket.send(("flag", "unflag")[n % 2], 0, 0) for n in range(BURST)]

        assert socket.answer_to(sent[-1])["seq"] == BURST
        assert BURST / 2 <= sum("out_of_bounds" in frame for frame in socket.frames) < 900
        assert not any("rate_limited" in frame for frame in socket.frames)


def test_a_socket_that_floods_with_cursors_is_closed(strict_server):
    player = Visitor(strict_server)
    with player.join(player.new_game()) as socket:
        with suppress(ConnectionClosed):
            for _ in range(2000):
                point(socket, 1, 1)

        assert close_code(socket) == 4429

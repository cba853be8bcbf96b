"""On PostgreSQL, whatever touches a round must lock its room, and then its games in id order."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import psycopg

from tests.support.programs import wait_until
from tests.support.rooms import Party, at_go
from tests.support.visitor import PASSWORD, Visitor, cells_marked

GAME = "SELECT 1 FROM games_game WHERE code = %s FOR NO KEY UPDATE"
ROOM = "SELECT 1 FROM games_room WHERE code = %s FOR NO KEY UPDATE"
WAITING = "SELECT 1 FROM pg_stat_activity WHERE wait_event_type = 'Lock'"


@contextmanager
def blocked(server, request, *lock):
    """Holds a lock until the request waits for it, and yields that transaction."""
    with ThreadPoolExecutor() as threads, psycopg.connect(server.env["DATABASE_URL"]) as holder:
        holder.execute(*lock)
        answer = threads.submit(request)
        wait_until(lambda: server.sql(WAITING), what="the request to wait")
        yield holder
    assert answer.result().status_code < 400


def test_closing_a_race_takes_an_ended_game_before_a_later_running_one(apart):
    party, server = Party(*apart, mode="race"), apart[0].server
    lost, running = party.start()
    with party.host.join(lost) as socket:
        at_go(socket).move("reveal", *cells_marked(server.layout(lost["id"]), "*")[0])

    def end():
        return party.host.post(f"{party.api}/end")

    with blocked(server, end, GAME, [lost["id"]]) as holder:
        assert holder.execute(f"{GAME} NOWAIT", [running["id"]]).fetchall() == [(1,)]


def test_a_guest_who_logs_in_takes_their_room_before_its_game(apart):
    party, server = Party(*apart), apart[0].server
    game, _ = party.start()
    form = {"username": Visitor(server).sign_up().name, "password": PASSWORD}

    def log_in():
        return party.host.post("/accounts/login/", data=form)

    with blocked(server, log_in, ROOM, [party.link["id"]]) as holder:
        assert holder.execute(f"{GAME} NOWAIT", [game["id"]]).fetchall() == [(1,)]


def test_a_click_on_a_locked_game_waits_without_holding_up_another_game(apart):
    server = apart[0].server
    party = Party(apart[0], Visitor(server), mode="race")
    held, free = party.start()
    with party.people[0].join(held) as waiting, party.people[1].join(free) as other:
        at_go(waiting), at_go(other)
        mine = cells_marked(server.layout(held["id"]), "*")[0]
        with psycopg.connect(server.env["DATABASE_URL"]) as holder:
            holder.execute(GAME, [held["id"]])
            click = waiting.send("flag", *mine)
            wait_until(lambda: server.sql(WAITING), what="the click to wait")

            assert other.move("flag", *mine)["type"] == "diff"
            assert server.sql(WAITING)
        assert waiting.answer_to(click)["type"] == "diff"


def test_a_click_on_a_game_that_is_over_is_refused_without_its_lock(apart):
    party, server = Party(*apart, mode="race"), apart[0].server
    lost, _ = party.start()
    mine = cells_marked(server.layout(lost["id"]), "*")[0]
    with party.host.join(lost) as socket, psycopg.connect(server.env["DATABASE_URL"]) as holder:
        at_go(socket).move("reveal", *mine)
        holder.execute(GAME, [lost["id"]])

        assert socket.move("flag", *mine)["code"] == "game_over"

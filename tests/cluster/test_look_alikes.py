"""Two sign-ups on PostgreSQL, neither of which can see the other's row."""

from concurrent.futures import ThreadPoolExecutor

import psycopg

from tests.support.programs import wait_until
from tests.support.visitor import PASSWORD, Visitor

WAITING = "SELECT 1 FROM pg_stat_activity WHERE wait_event_type = 'Lock' AND query LIKE ?"


def test_of_two_look_alikes_who_sign_up_at_once_only_one_gets_in(two_servers):
    def sign_up(server, name):
        form = {"username": name, "password1": PASSWORD, "password2": PASSWORD}
        return Visitor(server).post("/accounts/signup/", data=form).status_code

    first = two_servers[0]
    with ThreadPoolExecutor() as threads, psycopg.connect(first.env["DATABASE_URL"]) as gate:
        # Both may read, and so pass every check, but neither may write until both have.
        gate.execute("LOCK TABLE players_player IN SHARE MODE")
        answers = threads.map(sign_up, two_servers, ["coco", "\u0441\u043e\u0441\u043e"])
        inserts = 'INSERT INTO "players_player"%'
        wait_until(lambda: len(first.sql(WAITING, inserts)) == 2, what="both to wait")
        gate.commit()

        assert sorted(answers) == [200, 302]

"""Who gets the database first, when there is not enough of it for all."""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from socket import create_connection

import httpx
import psycopg
import pytest
from django.db import IntegrityError, OperationalError
from django.db.utils import ConnectionHandler

from config import environment
from config.backends.sqlite3 import base
from games import pacing
from tests.support.programs import wait_until
from tests.support.server import Server
from tests.support.services import SECRET_KEY
from tests.support.visitor import Visitor

# No query is given up, and no sweep takes a connection.
PATIENT = {"SECRET_KEY": SECRET_KEY, "DATABASE_TIMEOUT": "0", "AUTO_PRUNE": "off"}


@pytest.fixture
def sqlite(tmp_path, django_db_blocker):
    """Each thread has a connection of its own, as `sqlite["default"]`."""
    connections = ConnectionHandler({"default": environment.sqlite(tmp_path)})
    with django_db_blocker.unblock(), closing(connections["default"]) as own:
        own.cursor().execute("CREATE TABLE names (name TEXT UNIQUE)")
        yield connections


def write(sqlite, name, duty=pacing.Duty.OTHER):
    pacing.take_duty(duty)
    with closing(sqlite["default"]) as own:
        own.cursor().execute("INSERT INTO names VALUES (%s)", [name])


def names(sqlite):
    rows = sqlite["default"].cursor().execute("SELECT name FROM names ORDER BY rowid")
    return [name for (name,) in rows.fetchall()]


def test_sqlite_takes_writers_in_order_and_moves_first(sqlite):
    own = sqlite["default"]
    line = base._locks[str(own.settings_dict["NAME"])]._line
    own.cursor().execute("BEGIN IMMEDIATE")
    with ThreadPoolExecutor(4) as threads:
        for place, name in enumerate(["a", "b", "move", "c"], 1):
            duty = pacing.Duty.MOVES if name == "move" else pacing.Duty.OTHER
            threads.submit(write, sqlite, name, duty)
            wait_until(lambda place=place: len(line) == place)
        own.commit()

    assert names(sqlite) == ["move", "a", "b", "c"]


@pytest.mark.parametrize("ending", ["commit", "rollback", "close", "a failed statement"])
def test_sqlites_lock_comes_free_however_a_write_ends(sqlite, ending):
    own = sqlite["default"]
    if ending == "a failed statement":
        with suppress(IntegrityError):
            own.cursor().execute("INSERT INTO names VALUES ('twice'), ('twice')")
    else:
        own.cursor().execute("BEGIN IMMEDIATE")
        getattr(own, ending)()

    with ThreadPoolExecutor(1) as thread:
        thread.submit(write, sqlite, "next").result()

    assert names(sqlite) == ["next"]


def test_a_write_that_waits_too_long_for_sqlite_fails_and_leaves_the_line(sqlite):
    own = sqlite["default"]
    own.cursor().execute("BEGIN IMMEDIATE")
    own.settings_dict["OPTIONS"]["timeout"] = 0.01
    with ThreadPoolExecutor(1) as thread:
        with pytest.raises(OperationalError, match="locked"):
            thread.submit(write, sqlite, "late").result()
        own.commit()
        thread.submit(write, sqlite, "next").result()

    assert names(sqlite) == ["next"]


def test_sqlite_needs_none_of_our_options(sqlite):
    sqlite["default"].settings_dict["OPTIONS"].clear()

    write(sqlite, "written")

    assert names(sqlite) == ["written"]


@pytest.mark.cluster
def test_requests_queue_for_postgresql_while_moves_and_the_health_check_go_on(tmp_path, postgres):
    url = postgres.new_database()
    with Server(tmp_path, DATABASE_URL=url, SECRET_KEY=SECRET_KEY) as site:
        player, crowd = Visitor(site), [Visitor(site) for _ in range(20)]
        game = player.new_game()
        with ThreadPoolExecutor(len(crowd)) as threads, psycopg.connect(url) as blocker:
            blocker.execute("LOCK TABLE games_best")
            pages = [threads.submit(each.get, "/api/leaderboards/easy") for each in crowd]
            wait_until(lambda: len(site.sql("SELECT 1 FROM pg_locks WHERE NOT granted")) >= 7)
            time.sleep(4)  # Longer than the pool itself would let anyone wait.

            assert httpx.get(f"{site.url}/healthz", trust_env=False).status_code == 200
            with player.join(game) as socket:
                assert socket.move("flag", 0, 0)["type"] == "diff"

        assert {page.result().status_code for page in pages} == {200}


@pytest.mark.cluster
def test_one_slow_request_does_not_take_all_of_a_small_pool(tmp_path, postgres):
    url = postgres.new_database()
    with Server(tmp_path, DATABASE_URL=url, DATABASE_POOL_SIZE="4", **PATIENT) as site:
        slow, other = Visitor(site), Visitor(site)
        with ThreadPoolExecutor(1) as thread, psycopg.connect(url) as blocker:
            blocker.execute("LOCK TABLE games_best")
            thread.submit(slow.get, "/api/leaderboards/easy")
            wait_until(lambda: site.sql("SELECT 1 FROM pg_locks WHERE NOT granted"))

            assert other.post("/api/games", json={"difficulty": "easy"}).status_code == 201


@pytest.mark.cluster
def test_a_slow_request_whose_visitor_has_left_gives_its_connection_back(tmp_path, postgres):
    url = postgres.new_database()
    with Server(tmp_path, DATABASE_URL=url, DATABASE_POOL_SIZE="2", **PATIENT) as site:
        visitor = Visitor(site)
        with psycopg.connect(url) as blocker:
            blocker.execute("LOCK TABLE games_best")
            with create_connection(("127.0.0.1", site.port)) as leaving:
                leaving.sendall(b"GET /api/leaderboards/easy HTTP/1.1\r\nHost: localhost\r\n\r\n")
                wait_until(lambda: site.sql("SELECT 1 FROM pg_locks WHERE NOT granted"))
            # Django takes the first cancellation for the visitor's, and begins to clean up.
            wait_until(lambda: site.log.count("took too long to shut down") >= 2)

        assert visitor.get("/api/leaderboards/easy").status_code == 200

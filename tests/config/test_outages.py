"""A database that freezes, fills up or goes away, and how soon the site is back."""

import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager

import httpx
import psutil
import psycopg
import pytest
from django.db import IntegrityError, OperationalError, connection, transaction

from config import environment
from games.runtime import background
from tests.support.commands import BOARD
from tests.support.games import account
from tests.support.programs import wait_until
from tests.support.server import Server
from tests.support.services import SECRET_KEY, Postgres
from tests.support.visitor import Visitor


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with Postgres() as postgres:
        settings = {"DATABASE_URL": postgres.new_database(), "DATABASE_TIMEOUT": "2"}
        with Server(
            tmp_path_factory.mktemp("outages"), SECRET_KEY=SECRET_KEY, **settings
        ) as server:
            server.postgres = postgres
            yield server


@pytest.fixture
def board(site):
    wait_until(lambda: health(site) == 200)
    guest = Visitor(site)
    game = guest.game_on(*BOARD)
    with guest.join(game) as socket:
        socket.move("reveal", 0, 1)
        socket.rejoin = lambda: guest.join(game)
        yield socket


def health(server):
    return httpx.get(f"{server.url}/healthz", trust_env=False, timeout=60).status_code


@contextmanager
def frozen_writer(site, board):
    with psycopg.connect(site.env["DATABASE_URL"]) as blocker:
        # The writer shows itself by waiting.
        blocker.execute("LOCK TABLE games_move IN SHARE MODE")
        move = board.send("flag", 0, 0)
        [(pid,)] = wait_until(lambda: site.sql("SELECT pid FROM pg_locks WHERE NOT granted"))
    board.answer_to(move)
    backend = psutil.Process(pid)
    backend.suspend()
    try:
        yield
    finally:
        backend.resume()


@pytest.mark.cluster
def test_a_frozen_backend_is_given_up_and_play_goes_on(site, board):
    with frozen_writer(site, board):
        board.send("flag", 4, 4, id="stuck")

        assert board.until("error")["code"] == "unavailable"
        with board.rejoin() as again:
            assert again.move("flag", 4, 4, id="stuck")["type"] == "diff"
        assert health(site) == 200


@pytest.mark.cluster
def test_health_notices_a_frozen_backend_before_any_player_does(site, board):
    with frozen_writer(site, board):
        assert health(site) == 503

        wait_until(lambda: health(site) == 200)
        assert board.move("flag", 4, 4)["type"] == "diff"


@pytest.mark.cluster
def test_a_query_that_is_given_up_leaves_the_queue_for_its_lock(site, board):
    with psycopg.connect(site.env["DATABASE_URL"]) as blocker:
        blocker.execute("LOCK TABLE games_move IN SHARE MODE")
        board.send("flag", 4, 4)

        assert board.until("error")["code"] == "unavailable"
        assert health(site) == 503
        wait_until(lambda: not site.sql("SELECT pid FROM pg_locks WHERE NOT granted"))


@pytest.mark.cluster
def test_a_fault_of_ours_is_logged_in_full_and_not_blamed_on_the_database(site, board):
    site.sql("ALTER TABLE games_move ADD CONSTRAINT refuses_all CHECK (false) NOT VALID")
    try:
        board.send("flag", 4, 4)
        error = board.until("error")
    finally:
        site.sql("ALTER TABLE games_move DROP CONSTRAINT refuses_all")

    assert error["code"] == "unavailable" and "database" not in error["message"]
    assert "django.db.utils.IntegrityError" in site.log
    assert "Failing row contains (" not in site.log


@pytest.mark.cluster
def test_a_database_that_only_reads_is_an_outage_for_writers(site, board):
    def set_read_only(value):
        with psycopg.connect(site.env["DATABASE_URL"], autocommit=True) as admin:
            admin.execute(f"ALTER SYSTEM SET default_transaction_read_only = {value}")
            admin.execute("SELECT pg_reload_conf()")
        wait_until(lambda: site.sql("SHOW default_transaction_read_only") == [(value,)])

    set_read_only("on")
    try:
        assert health(site) == 503
        assert Visitor(site).get("/api/leaderboards/easy").status_code == 200
        assert Visitor(site).post("/api/games", json={"difficulty": "easy"}).status_code == 503
    finally:
        set_read_only("off")


@pytest.mark.cluster
def test_the_first_request_after_a_restart_is_served_however_many_connections_died(site):
    visitors = [Visitor(site) for _ in range(9)]
    with psycopg.connect(site.env["DATABASE_URL"]) as blocker, ThreadPoolExecutor(9) as crowd:
        blocker.execute("LOCK TABLE games_best")
        for visitor in visitors:
            crowd.submit(visitor.get, "/api/leaderboards/easy")
        wait_until(lambda: len(site.sql("SELECT pid FROM pg_locks WHERE NOT granted")) >= 7)
        blocker.rollback()
    wait_until(lambda: health(site) == 200)

    site.postgres.stop()
    site.postgres.start()

    assert (
        httpx.get(f"{site.url}/api/leaderboards/easy", trust_env=False, timeout=60).status_code
        == 200
    )
    assert health(site) == 200


@pytest.mark.cluster
def test_the_first_request_after_a_long_outage_is_served(site):
    def ask():
        return httpx.get(
            f"{site.url}/api/leaderboards/easy", trust_env=False, timeout=60
        ).status_code

    site.postgres.stop()
    # Each waits 3 s. By now a pool that doubles its rest would be resting for 16.
    assert [ask() for _ in range(6)] == [503] * 6
    site.postgres.start()

    assert 200 in (ask(), ask())


def test_health_fails_on_a_full_disk_and_recovers_with_nobody_playing(tmp_path):
    with Server(tmp_path) as server:
        with server.disk_full():
            assert health(server) == 503

        assert health(server) == 200
        assert server.sql("SELECT count(*) FROM django_session") == [(0,)]


@pytest.mark.parametrize(("synchronous", "at_commits"), [("normal", 0), ("full", 1)])
def test_sqlite_is_told_to_reach_the_disk_on_macos(tmp_path, monkeypatch, synchronous, at_commits):
    monkeypatch.setenv("SQLITE_SYNCHRONOUS", synchronous)
    database = environment.sqlite(tmp_path)

    with closing(sqlite3.connect(database["NAME"])) as opened:
        opened.executescript(database["OPTIONS"]["init_command"])

        assert opened.execute("PRAGMA fullfsync").fetchone() == (at_commits,)
        assert opened.execute("PRAGMA checkpoint_fullfsync").fetchone() == (1,)


def test_only_an_outage_is_logged_without_a_traceback(db, caplog):
    account("ada")
    with pytest.raises(IntegrityError) as duplicate, transaction.atomic():
        account("ada")
    with pytest.raises(OperationalError) as mistyped:
        connection.cursor().execute("SELECT nothing_such FROM games_game")
    with pytest.raises(OperationalError) as away, connection.wrap_database_errors:
        sqlite3.connect("/no/such/directory/database")

    for failure in duplicate, mistyped, away:
        background.log_failure("It", failure.value)

    assert [bool(record.exc_info) for record in caplog.records] == [True, True, False]

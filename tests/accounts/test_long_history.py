"""A player with thousands of games, on a real server and each database."""

import csv
import io
import re
import socket
from contextlib import ExitStack, contextmanager
from html import unescape
from zipfile import ZipFile

import httpx
import psutil
import pytest

from games.accounts.history.columns import COLUMNS, FIGURES
from tests.support.commands import BOARD, database_environment
from tests.support.long_history import lengthen
from tests.support.programs import wait_until
from tests.support.server import Server
from tests.support.visitor import PASSWORD, Visitor, close_code

GAMES = 6000
MORE_THAN_THE_POOL = 24


@pytest.fixture(params=["sqlite", "postgresql"])
def site(request, tmp_path):
    with Server(tmp_path, **database_environment(request)) as running:
        yield running


def count(site, table):
    return site.sql(f"SELECT COUNT(*) FROM {table}")[0][0]


def crash_and_finish(site):
    site.kill()
    assert count(site, "games_departure") == 1
    site.sql("UPDATE games_departure SET claimed_until = '2000-01-01'")  # Or wait ten seconds.
    site.start()
    wait_until(lambda: not count(site, "games_departure"), seconds=180, what="the rest")
    assert "Traceback" not in site.log, site.log


def test_a_deletion_goes_on_after_a_crash(site):
    ada, watcher = Visitor(site).sign_up(), Visitor(site)
    lengthen(site, ada.name, GAMES, visibility="public")
    [(oldest,)] = site.sql("SELECT code FROM games_game ORDER BY id LIMIT 1")
    game = ada.game_on(*BOARD)

    with ada.join(game) as playing, watcher.join(game) as watching:
        assert watcher.get(f"/api/games/{oldest}").status_code == 200
        assert ada.post("/accounts/delete/", data={"password": PASSWORD}).status_code == 302
        assert watcher.get(f"/api/games/{oldest}").status_code == 404
        assert playing.until("error")["message"] == "You have been logged out."
        assert close_code(watching) == 4404

    crash_and_finish(site)
    tables = "players_player", "games_game", "games_seat", "games_move"
    assert [count(site, table) for table in tables] == [0] * 4


def test_a_merge_goes_on_after_a_crash(site):
    account, guest = Visitor(site).sign_up(), Visitor(site)
    guest.new_game()
    [(name,)] = site.sql("SELECT username FROM players_player WHERE is_guest")
    lengthen(site, name, 2 * GAMES)

    form = {"username": account.name, "password": PASSWORD}
    assert guest.post("/accounts/login/", data=form).status_code == 302

    crash_and_finish(site)
    [(account_id,)] = site.sql("SELECT id FROM players_player")
    owners = "SELECT owner_id, player_id, COUNT(*) FROM games_game g JOIN games_seat s"
    found = site.sql(f"{owners} ON s.game_id = g.id GROUP BY 1, 2")
    assert found == [(account_id, account_id, 2 * GAMES + 1)]
    assert f"of {2 * GAMES:,}" in account.get(f"/players/{account.name}/").text
    assert account.name in account.get("/api/leaderboards/beginner").text


def rows_in(content):
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"), newline="")))


def test_long_downloads_are_streamed_whole(site):
    ada = Visitor(site).sign_up()
    lengthen(site, ada.name, 1000)

    games, archive = ada.get("/accounts/games.csv"), ada.get("/accounts/data.zip")

    assert {each.headers["Transfer-Encoding"] for each in (games, archive)} == {"chunked"}
    codes = site.sql("SELECT code FROM games_game ORDER BY id")
    assert [(row["game"],) for row in rows_in(games.content)] == codes
    files = ZipFile(io.BytesIO(archive.content))
    assert files.namelist() == ["account.json", "games.csv", "moves.csv"]
    assert files.read("games.csv") == games.content
    [(moves,)] = site.sql("SELECT SUM(length) FROM games_game")
    assert len(rows_in(files.read("moves.csv"))) == moves


@contextmanager
def stalled_download(site, visitor):
    """Its first bytes are read, and no more."""
    narrow = [(socket.SOL_SOCKET, socket.SO_RCVBUF, 256 * 1024)]
    transport = httpx.HTTPTransport(socket_options=narrow, verify=False)
    with (
        httpx.Client(transport=transport, cookies=visitor.http.cookies, timeout=60) as client,
        client.stream("GET", f"{site.url}/accounts/games.csv") as response,
    ):
        pieces = response.iter_bytes()
        next(pieces)
        yield pieces


def with_a_download_too_long_for_any_buffer(site):
    ada = Visitor(site).sign_up()
    lengthen(site, ada.name, 1500)
    site.sql("UPDATE games_seat SET number = 1")
    # Few rows and quick to make, but each has this name, and together they are 30 MB.
    [(other,)] = site.sql(
        "SELECT MAX(id) FROM players_player WHERE username = ?", Visitor(site).sign_up().name
    )
    if "DATABASE_URL" in site.env:
        site.sql("ALTER TABLE players_player ALTER COLUMN username TYPE text")
    site.sql("UPDATE players_player SET username = ? WHERE id = ?", "x" * 20_000, other)
    site.sql(
        "INSERT INTO games_seat (game_id, number, player_id) SELECT id, 0, ? FROM games_game", other
    )
    return ada


def test_readers_who_stall_hold_no_thread_and_no_connection(site):
    ada, process = with_a_download_too_long_for_any_buffer(site), psutil.Process(site.process.pid)
    with stalled_download(site, ada):
        threads = process.num_threads()
        with ExitStack() as readers:
            for _ in range(MORE_THAN_THE_POOL):
                readers.enter_context(stalled_download(site, ada))
            wait_until(lambda: process.num_threads() < threads + 10, what="threads to end")
            assert ada.get("/accounts/settings/").status_code == 200
    assert ada.get("/healthz").status_code == 200
    assert "Traceback" not in site.log, site.log


def test_a_download_waits_for_its_reader_and_one_that_fails_does_not_look_complete(site):
    ada = with_a_download_too_long_for_any_buffer(site)
    with stalled_download(site, ada) as pieces:
        # They take turns, so the first would be done by now, if it did not wait.
        assert len(ada.get("/accounts/games.csv").content) > 30_000_000
        ada.post("/accounts/delete/", data={"password": PASSWORD})

        with pytest.raises(httpx.TransportError):
            list(pieces)
    assert "Traceback" not in site.log, site.log


def test_a_history_can_be_searched_by_every_column_on_each_database(site):
    ada = Visitor(site).sign_up()
    lengthen(site, ada.name, 40, visibility="public")
    site.sql("UPDATE games_game SET zini = NULL, opens = NULL, rows = 100, cols = 100")
    path = f"/players/{ada.name}/games/"
    ranges = "&".join(f"{figure.name}_min=0" for figure in FIGURES)

    for name in COLUMNS:
        first = Visitor(site).get(f"{path}?sort={name}&{ranges}").text
        second = ada.get(path + unescape(re.search('rel="next" href="(.*?)"', first)[1])).text
        assert len(set(re.findall(r"/games/(\w+)/replay/", first + second))) == 40
    assert "Traceback" not in site.log, site.log

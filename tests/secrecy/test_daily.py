"""One day is played on two servers with different mines. Only a finisher can tell them apart."""

import re

import pytest

from games.engine.layout import Layout
from tests.secrecy.recording import GAME_PATHS, LAYOUT, Recording, crawl, twin_of
from tests.support import daily
from tests.support.lobby import LobbySocket, playing
from tests.support.programs import wait_until
from tests.support.server import Server
from tests.support.visitor import Visitor

pytestmark = pytest.mark.early

ONLOOKERS = ("anonymous", "friend", "midway")
PLAYERS = ("winner", "loser", "midway")
OTHER_ROUTES = ("/api/daily", "/api/daily?friends=true", "/api/lobby", "/api/friends")


def plant(server, layout):
    """Replace the day's deal, before any socket has opened on it."""
    mines = Layout.from_lines(layout).to_bytes()
    server.sql("UPDATE games_sharedlayout SET mines = ?, opening = 0", mines)


def play_day(server, layout):
    """Returns what each visitor received, and the board as it opened."""
    cast = {name: Visitor(server).sign_up(name) for name in ("friend", *PLAYERS)}
    for name in PLAYERS:
        cast["friend"].befriend(cast[name])
    cast["anonymous"] = Visitor(server)
    daily.begin(cast["winner"])
    plant(server, layout)
    games = [daily.clear(cast["winner"]), daily.lose(cast["loser"]), daily.begin(cast["midway"])]
    unreviewed = "SELECT 1 FROM games_game WHERE review_due_at IS NOT NULL"
    wait_until(lambda: not server.sql(unreviewed), what="the reviews")
    server.sql("UPDATE games_game SET time_ms = 60000 WHERE ended_at IS NOT NULL")
    ordinary, socket = playing(Visitor(server).sign_up("bystander"))
    socket.connection.close()

    codes = [game["id"] for game in games]
    paths = ["/daily/", *OTHER_ROUTES]
    paths += [route.format(code) for route in GAME_PATHS for code in codes]
    for name in PLAYERS:
        paths += [f"/players/{name}/", f"/players/{name}/live/", f"/api/players/{name}/live"]
    received = {}
    for name in (*ONLOOKERS, "loser"):
        server.sql("UPDATE games_game SET last_move_at = datetime() WHERE ended_at IS NULL")
        recording = Recording(cast[name])
        for path in "/ws/lobby/", "/ws/lobby/best/":
            recording.listen(LobbySocket(cast[name], path)).connection.close()
        crawl(cast[name], paths)
        for game in games:
            with cast[name].connect(game["socket"]) as connection:
                recording.parts.append(connection.recv(30))
        # Spectators who have just left are counted for a moment longer.
        text = recording.text(*codes, ordinary["id"])
        received[name] = re.sub(r'(?<="watchers":) ?\d+', "_", text)
    return received, games[2]["snapshot"]["board"]


@pytest.fixture(scope="module")
def days(tmp_path_factory):
    """What everyone received on each of the two servers."""
    with Server(tmp_path_factory.mktemp("dealt")) as server:
        one, board = play_day(server, LAYOUT)
    twin = twin_of(LAYOUT, board)
    assert Layout.from_lines(twin).bbbv != Layout.from_lines(LAYOUT).bbbv
    with Server(tmp_path_factory.mktemp("twin")) as server:
        other, _ = play_day(server, twin)
    return one, other


@pytest.mark.parametrize("name", ONLOOKERS)
def test_nothing_that_reaches_someone_who_has_not_finished_depends_on_a_hidden_mine(days, name):
    one, other = days

    assert one[name].splitlines() == other[name].splitlines()
    assert '"player": "winner"' in one[name]
    assert '"type":"miniature"' in one[name]


def test_someone_who_has_finished_does_see_the_difference(days):
    one, other = days

    assert one["loser"] != other["loser"]
    assert LAYOUT[-1] in one["loser"]

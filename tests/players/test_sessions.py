"""A session lasts while it is used, and through a change of the secret key."""

import json
from datetime import UTC, datetime, timedelta

import pytest

from tests.support.commands import BOARD
from tests.support.server import Server
from tests.support.services import SECRET_KEY
from tests.support.visitor import Visitor

NINETY_DAYS = "Max-Age=7776000"


def expiry_of(visitor):
    [(stored,)] = visitor.server.sql(
        "SELECT expire_date FROM django_session WHERE session_key = ?",
        visitor.http.cookies["sessionid"],
    )
    return datetime.fromisoformat(stored).replace(tzinfo=UTC)


def days_left(visitor):
    return round((expiry_of(visitor) - datetime.now(UTC)) / timedelta(days=1), 1)


def leave_days(visitor, days):
    visitor.server.sql(
        "UPDATE django_session SET expire_date = ? WHERE session_key = ?",
        f"{datetime.now(UTC) + timedelta(days=days):%Y-%m-%d %H:%M:%S}",
        visitor.http.cookies["sessionid"],
    )


def renewed_cookies(response):
    cookies = response.headers.get_list("set-cookie")
    return {cookie.partition("=")[0] for cookie in cookies if NINETY_DAYS in cookie}


@pytest.fixture(params=["guest", "account"])
def visitor(request, server):
    return Visitor(server) if request.param == "guest" else Visitor(server).sign_up()


def test_a_visit_renews_the_session_and_the_next_writes_nothing(server, visitor):
    visitor.new_game()
    leave_days(visitor, 2)

    first = visitor.get("/")
    expiry, second = expiry_of(visitor), visitor.get("/")

    assert days_left(visitor) == 90
    assert renewed_cookies(first) == {"sessionid", f"minesweeper_session_{server.port}"}
    assert (expiry_of(visitor), renewed_cookies(second)) == (expiry, set())


def test_a_socket_renews_the_session_and_leaves_the_cookie_to_the_next_request(visitor):
    game = visitor.new_game()
    leave_days(visitor, 2)

    with visitor.join(game):
        expiry = expiry_of(visitor)
    with visitor.join(game):
        assert expiry_of(visitor) == expiry

    assert days_left(visitor) > 89
    assert "sessionid" in renewed_cookies(visitor.get("/api/preferences"))


def test_a_guest_who_only_comes_to_watch_is_not_pruned(server):
    watcher, absent = Visitor(server), Visitor(server)
    games = [guest.game_on(*BOARD) for guest in (watcher, absent)]
    for guest, game in zip((watcher, absent), games, strict=True):
        with guest.join(game) as socket:
            socket.move("reveal", 0, 1)
            socket.clear(BOARD)
            name = socket.snapshot["you"]
        server.sql("UPDATE players_player SET date_joined = '2000-01-01' WHERE username = ?", name)
        server.sql("UPDATE games_game SET last_move_at = '2000-01-01' WHERE code = ?", game["id"])
        leave_days(guest, 2)

    watcher.get("/api/leaderboards/easy")
    server.manage("prune")

    assert [watcher.get(f"/api/games/{game['id']}").status_code for game in games] == [200, 404]


def test_an_expired_session_stays_over(visitor):
    game = visitor.new_game()
    leave_days(visitor, -1)

    with visitor.join(game) as socket:
        assert socket.snapshot["you"] is None
    assert visitor.get(f"/api/games/{game['id']}").json()["you"] is None


def test_whoever_comes_by_while_the_old_key_is_a_fallback_outlasts_it(tmp_path):
    def restart(**keys):
        server.stop()
        server.env |= keys
        server.start()

    def over_http(visitor):
        return visitor.get(f"/api/games/{games[visitor]['id']}").json()["you"]

    def over_a_socket(visitor):
        with visitor.join(games[visitor]) as socket:
            return socket.snapshot["you"]

    with Server(tmp_path, SECRET_KEY=SECRET_KEY) as server:
        ways = {}
        for way in over_http, over_a_socket:
            ways |= {Visitor(server): way, Visitor(server).sign_up(): way}
        absent = Visitor(server).sign_up()
        games = {visitor: visitor.new_game() for visitor in [*ways, absent]}
        cookies = [visitor.cookie_header for visitor in ways]

        restart(SECRET_KEY="the new key", SECRET_KEY_FALLBACKS=json.dumps(["older", SECRET_KEY]))
        assert all(way(visitor) for visitor, way in ways.items())
        restart(SECRET_KEY_FALLBACKS="older,oldest")

        assert all(over_a_socket(visitor) and over_http(visitor) for visitor in ways)
        assert [visitor.cookie_header for visitor in ways] == cookies
        assert over_a_socket(absent) is None

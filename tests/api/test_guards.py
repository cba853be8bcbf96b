import json
import socket

import pytest
from django.core.cache import cache
from django.test import Client

from games.play import api as games_api
from tests.support.games import account
from tests.support.visitor import Visitor

CAP = 256 * 1024
EASY = {"difficulty": "easy"}


def error_of(response):
    assert response.json().keys() == {"code", "message"}
    return response.status_code, response.json()["code"]


@pytest.fixture(scope="module")
def visitor(server):
    return Visitor(server)


@pytest.mark.parametrize(
    ("method", "path", "body", "expected"),
    [
        ("GET", "/api/", b"", (404, "not_found")),
        ("POST", "/api/nothing/here", b"{}", (404, "not_found")),
        ("GET", "/api/games/a%00b", b"", (404, "not_found")),
        ("GET", "/api/preferences?a=%00", b"", (400, "bad_request")),
        ("GET", "/api/leaderboards/easy?" + "a&" * 1001, b"", (400, "bad_request")),
        ("DELETE", "/api/games", b"", (405, "method_not_allowed")),
        ("POST", "/api/games", b"difficulty=easy", (400, "bad_request")),
        ("POST", "/api/games", b"\xff\xfe", (400, "bad_request")),
        ("POST", "/api/games", b"[" * 100_000, (400, "bad_request")),
        ("POST", "/api/games", b'{"difficulty": "\\ud800"}', (400, "bad_request")),
        ("POST", "/api/games", b'{"difficulty": "\\u0000"}', (400, "bad_request")),
        ("PUT", "/api/preferences", b'{"a": NaN}', (400, "bad_request")),
        ("PUT", "/api/preferences", b'{"a": 1e999}', (400, "bad_request")),
        ("POST", "/api/games", b" " * (CAP + 1), (413, "too_large")),
        ("POST", "/api/games", b" " * (CAP * 40), (413, "too_large")),
    ],
    ids=lambda value: str(value[:30]),
)
def test_every_api_error_has_a_code_and_a_message(visitor, method, path, body, expected):
    response = visitor.send(method, path, content=body, headers={"Content-Type": "text/plain"})

    assert error_of(response) == expected


def test_a_wrong_method_is_told_the_right_ones(visitor):
    response = visitor.send("DELETE", "/api/preferences")

    assert set(response.headers["Allow"].split(", ")) == {"GET", "PUT", "PATCH"}
    assert "PUT" in response.json()["message"]


@pytest.mark.parametrize("headers", [{"X-CSRFToken": ""}, {"Origin": "https://example.org"}])
def test_a_failed_csrf_check_is_an_api_error(visitor, headers):
    assert error_of(visitor.post("/api/games", json=EASY, headers=headers)) == (403, "csrf_failed")


def test_a_crash_is_an_api_error_that_tells_nothing(db, monkeypatch):
    monkeypatch.setattr(games_api, "player_of", lambda request: {}["a secret"])

    response = Client(raise_request_exception=False).get("/api/games/any")

    assert error_of(response) == (500, "server_error")
    assert b"secret" not in response.content


def test_a_body_of_exactly_the_cap_is_read(visitor):
    assert visitor.post("/api/games", content=json.dumps(EASY).ljust(CAP)).status_code == 201


@pytest.mark.parametrize(
    "beginning",
    [
        b"Content-Length: 1000000000000\r\n\r\n",
        b"Content-Length: 1000000000000\r\nExpect: 100-continue\r\n\r\n",
        b"Transfer-Encoding: chunked\r\n\r\nffffffff\r\n" + b"x" * (CAP + 1),
    ],
    ids=["declared", "announced", "chunked"],
)
def test_a_huge_body_is_refused_before_it_has_arrived(server, beginning):
    with socket.create_connection(("127.0.0.1", server.port), timeout=60) as connection:
        connection.sendall(b"POST /accounts/login/ HTTP/1.1\r\nHost: localhost\r\n" + beginning)

        answer = connection.recv(4096)

    assert answer.startswith(b"HTTP/1.1 413")
    assert answer.endswith(b'256 KiB at most."}')


@pytest.mark.parametrize("path", ["/", "/admin/login/", "/nothing/"])
def test_pages_may_load_only_our_own_files_and_sockets(visitor, server, path):
    header = visitor.get(path).headers["Content-Security-Policy"]

    policy = {name: sources for name, *sources in map(str.split, header.split(";"))}
    assert set(policy.pop("connect-src")) == {"'self'", f"ws://127.0.0.1:{server.port}"}
    assert policy["default-src"] == ["'self'"]
    assert policy["frame-ancestors"] == policy["base-uri"] == ["'none'"]
    assert "unsafe" not in header


def test_a_client_cannot_choose_the_prefix_of_our_links(visitor):
    assert "/elsewhere" not in visitor.get("/", headers={"Daphne-Root-Path": "/elsewhere"}).text


class TestWriteThrottle:
    @pytest.fixture(autouse=True)
    def _three_a_minute(self, db, settings):
        settings.API_WRITES_PER_MINUTE = 3
        cache.clear()
        yield
        cache.clear()

    def client_of(self, name):
        client = Client()
        client.force_login(account(name), "django.contrib.auth.backends.ModelBackend")
        return client

    def create(self, client):
        return client.post("/api/games", EASY, content_type="application/json")

    def test_it_stops_one_players_writes_and_nothing_else(self):
        hasty, other = self.client_of("hasty"), self.client_of("other")

        *admitted, refused = (self.create(hasty) for _ in range(4))

        assert [response.status_code for response in admitted] == [201] * 3
        assert error_of(refused) == (429, "rate_limited")
        assert refused["Retry-After"] == "60"
        assert hasty.get("/api/preferences").status_code == 200
        assert self.create(other).status_code == 201

    def test_it_counts_guests_too(self):
        guest = Client()

        assert [self.create(guest).status_code for _ in range(5)][-1] == 429

    def test_it_is_off_with_the_other_limits(self, settings):
        settings.RATE_LIMITS = False
        hasty = self.client_of("hasty")

        assert {self.create(hasty).status_code for _ in range(5)} == {201}

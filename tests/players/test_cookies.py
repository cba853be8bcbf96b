"""One jar of cookies, as a browser keeps for all the ports of a host."""

import httpx
import pytest

from tests.support.server import Server
from tests.support.visitor import PASSWORD, Visitor

STRANGERS = {"sessionid": "s" * 32, "csrftoken": "c" * 32, "messages": "theirs"}


@pytest.fixture(scope="module")
def neighbour(tmp_path_factory, server):
    """A second copy of the game, even with the same key."""
    key = (server.directory / "secret_key").read_text()
    with Server(tmp_path_factory.mktemp("neighbour"), SECRET_KEY=key) as running:
        yield running


def same_browser(visitor, server):
    other = Visitor(server)
    other.http.cookies = visitor.http.cookies.jar
    other.get("/")
    return other


def put(visitor, **cookies):
    for name, value in cookies.items():
        visitor.http.cookies.set(name, value, domain="127.0.0.1")


def keep_only(visitor, *names):
    for name in set(visitor.http.cookies) - set(names):
        visitor.http.cookies.delete(name)


def role_in(visitor, game):
    return visitor.get(f"/api/games/{game['id']}").json()["role"]


def is_playing(visitor, game):
    """Over HTTP and over a socket alike."""
    role = role_in(visitor, game)
    with visitor.join(game) as socket:
        assert socket.snapshot["role"] == role
    return role == "player"


def test_another_django_site_and_ours_leave_each_other_alone(server):
    guest = Visitor(server)
    game = guest.new_game()

    put(guest, **STRANGERS)

    assert is_playing(guest, game)
    guest.sign_up()
    assert is_playing(guest, game)
    assert guest.post("/accounts/logout/").status_code == 302
    guest.get("/")
    assert not is_playing(guest, game)
    assert {name: guest.http.cookies.get(name) for name in STRANGERS} == STRANGERS


def test_a_first_visit_spares_the_session_of_a_site_that_was_there_before(server):
    guest = Visitor(server)
    keep_only(guest)
    put(guest, **STRANGERS)
    guest.http.headers["Origin"] = server.url

    guest.get("/")

    assert is_playing(guest, guest.new_game())
    assert guest.http.cookies["sessionid"] == STRANGERS["sessionid"]


def test_a_program_whose_sessionid_has_died_gets_a_new_one_by_logging_in(server):
    name, program = Visitor(server).sign_up().name, Visitor(server)
    put(program, sessionid="d" * 32)

    program.post("/accounts/login/", data={"username": name, "password": PASSWORD})

    keep_only(program, "sessionid")
    assert program.get("/api/friends").status_code == 200


def test_two_copies_of_the_game_keep_their_own_players_and_notices(server, neighbour):
    here = Visitor(server)
    game = here.new_game()
    there = same_browser(here, neighbour).sign_up()
    change = {
        "old_password": PASSWORD,
        "new_password1": "4 more words",
        "new_password2": "4 more words",
    }
    there.post("/accounts/password/", data=change)

    assert "password is changed" not in here.get("/").text
    assert "password is changed" in there.get("/").text
    assert "password is changed" not in there.get("/").text
    assert is_playing(there, there.new_game())
    there.post("/accounts/logout/")
    assert is_playing(here, game)


def test_two_copies_may_take_turns_on_one_port(server, neighbour):
    here = Visitor(server)
    there = same_browser(here, neighbour)
    here.http.headers["Host"] = there.http.headers["Host"] = "127.0.0.1:8000"

    games = {visitor: visitor.new_game() for visitor in (here, there)}

    for visitor in here, there, here, there:
        assert role_in(visitor, games[visitor]) == "player"


def test_a_guest_follows_the_site_to_another_port(server):
    guest = Visitor(server)
    game = guest.new_game()
    put(guest, **STRANGERS)

    guest.http.headers["Host"] = "127.0.0.1:9000"

    assert role_in(guest, game) == "player"


def test_the_cookie_named_for_the_site_decides_and_a_logout_is_complete(server):
    ada, bob = Visitor(server).sign_up(), Visitor(server).sign_up()
    games = ada.new_game(), bob.new_game()

    put(ada, sessionid=bob.http.cookies["sessionid"])

    assert [is_playing(ada, game) for game in games] == [True, False]
    ada.post("/accounts/logout/")
    assert [is_playing(ada, game) for game in games] == [False, False]


def test_a_browser_with_only_djangos_cookies_is_given_ours(server):
    guest = Visitor(server)
    game = guest.new_game()
    keep_only(guest, "sessionid", "csrftoken")
    assert is_playing(guest, game)

    put(guest, **STRANGERS)

    assert is_playing(guest, game)


def test_a_program_needs_only_djangos_cookies_even_after_its_session_has_ended(server):
    program = Visitor(server).sign_up()
    game = program.new_game()
    put(program, sessionid="e" * 32)
    keep_only(program, "sessionid", "csrftoken")

    program.post("/accounts/login/", data={"username": program.name, "password": PASSWORD})

    for _ in range(2):
        keep_only(program, "sessionid", "csrftoken")
        assert program.post("/api/games", json={"difficulty": "easy"}).status_code == 201
        keep_only(program, "sessionid")
        assert is_playing(program, game)
        program.get("/")


def test_a_token_must_still_match_a_cookie(server):
    ada = Visitor(server).sign_up()
    put(ada, **STRANGERS)

    def log_out(token):
        return ada.http.post("/accounts/logout/", data={"csrfmiddlewaretoken": token}).status_code

    assert ada.post("/api/games", json={}, headers={"X-CSRFToken": "x" * 32}).status_code == 403
    assert [log_out("x" * 32), log_out(STRANGERS["csrftoken"])] == [403, 302]


def test_a_request_that_was_overtaken_by_a_login_does_not_undo_it(server):
    guest = Visitor(server)
    guest.new_game()
    before = guest.cookie_header
    guest.sign_up()

    late = httpx.get(
        f"{server.url}/api/preferences", headers={"Cookie": before}, trust_env=False, timeout=60
    )

    assert "set-cookie" not in late.headers

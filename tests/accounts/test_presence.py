"""The friends page's socket, with the viewer and their friend on one process and on two."""

from datetime import UTC, datetime, timedelta

import pytest
from websockets.exceptions import ConnectionClosed

from games.core import activity
from tests.support.rooms import Listener, Party
from tests.support.visitor import Visitor, close_code

BOARD = ("*....", ".....", "..*..", ".....", "....*")
# Less than the recheck's period, so that a test of several changes passes only on news.
PROMPT_SECONDS = 20


@pytest.fixture(params=["sqlite", "postgresql"])
def pair(request):
    """The viewer, and a friend on the other process if there is one."""
    if request.param == "sqlite":
        servers = [request.getfixturevalue("server")] * 2
    else:
        servers = request.getfixturevalue("two_servers")
    ada, bob = (Visitor(server).sign_up() for server in servers)
    ada.befriend(bob)
    return ada, bob


class Page(Listener):
    def __init__(self, visitor, query=""):
        super().__init__(visitor.connect(f"/ws/friends/{query}", max_queue=None))

    def next_lists(self):
        message = self.read(PROMPT_SECONDS)
        return {
            key: [each["player"] for each in message[key]["people"]]
            for key in ("friends", "received", "sent", "blocked")
            if message[key]["people"]
        }

    def next_board(self, timeout=PROMPT_SECONDS):
        [friend] = self.read(timeout)["friends"]["people"]
        return friend["playing"]


def on(label, *, is_paused=False):
    return {"label": label, "is_paused": is_paused}


def last_moved(visitor, game, ago):
    at = datetime.now(UTC) - ago
    stored = at if visitor.server.env.get("DATABASE_URL") else str(at.replace(tzinfo=None))
    visitor.server.sql("UPDATE games_game SET last_move_at = ? WHERE code = ?", stored, game["id"])


def test_a_friend_is_shown_starting_pausing_changing_and_stopping(pair):
    ada, bob = pair
    with Page(ada) as page, bob.join(bob.new_game(difficulty="expert")) as first:
        assert page.first["friends"]["people"][0]["playing"] is None
        first.move("reveal", 0, 0)
        assert page.next_board() == on("Expert")
        first.move("pause")
        assert page.next_board() == on("Expert", is_paused=True)
        with bob.join(bob.game_on(*BOARD)) as second:
            second.move("reveal", 0, 1)
            assert page.next_board() == on("Custom")
            second.move("reveal", 0, 0)
            assert page.next_board() is None


def test_a_game_is_shown_only_while_the_viewer_may_watch_it(pair):
    ada, bob = pair
    game = bob.new_game(difficulty="expert", visibility="private")
    with bob.join(game) as playing:
        playing.move("reveal", 0, 0)
    with Page(ada) as page:
        assert page.first["friends"]["people"][0]["playing"] is None
        for visibility, shown in ("friends", on("Expert")), ("private", None):
            bob.send("PATCH", f"/api/games/{game['id']}", json={"visibility": visibility})
            assert page.next_board() == shown


def test_a_private_rooms_game_is_shown_while_the_viewer_is_in_the_room(pair):
    ada, bob = pair
    party = Party(bob, difficulty="expert", visibility="private", no_guess=False)
    with bob.join(party.start()[0]) as playing:
        playing.move("reveal", 0, 0)
    with Page(ada) as page:
        assert page.first["friends"]["people"][0]["playing"] is None
        party.admit(ada, watch=True)
        assert page.next_board() == on("Expert")
        party.do("DELETE", "/me", by=ada)
        assert page.next_board() is None


def test_a_friend_goes_idle_and_comes_back_with_a_move(pair):
    ada, bob = pair
    game = bob.game_on(*BOARD)
    with bob.join(game) as playing:
        playing.move("reveal", 0, 1)
        last_moved(bob, game, activity.IDLE - timedelta(seconds=5))
        with Page(ada) as page:
            if page.first["friends"]["people"][0]["playing"]:  # Unless the machine is that slow.
                assert page.next_board() is None
            playing.move("flag", 0, 0)
            assert page.next_board()


def test_requests_friendships_and_blocks_are_shown_as_they_change(pair):
    ada, bob = pair
    with Page(ada) as page:
        for who, method, path, shown in [
            (bob, "DELETE", f"/api/friends/{ada.name}", None),
            (bob, "POST", "/api/friends", "received"),
            (ada, "DELETE", f"/api/friends/{bob.name}", None),
            (ada, "POST", "/api/friends", "sent"),
            (bob, "POST", f"/api/friends/{ada.name}/accept", "friends"),
            (ada, "PUT", f"/api/blocks/{bob.name}", "blocked"),
            (ada, "DELETE", f"/api/blocks/{bob.name}", None),
        ]:
            other = bob if who is ada else ada
            who.send(method, path, json={"player": other.name}).raise_for_status()
            assert page.next_lists() == ({shown: [bob.name]} if shown else {})


def test_a_new_friend_who_is_playing_is_shown_so_and_then_followed(pair):
    ada, bob = pair
    ada.send("DELETE", f"/api/friends/{bob.name}")
    ada.post("/api/friends", json={"player": bob.name})
    with Page(ada) as page, bob.join(bob.new_game(difficulty="expert")) as playing:
        playing.move("reveal", 0, 0)
        bob.post(f"/api/friends/{ada.name}/accept")
        assert page.next_board() == on("Expert")
        playing.move("pause")
        assert page.next_board() == on("Expert", is_paused=True)


def test_a_friend_who_is_banned_from_the_command_line_drops_out(two_servers):
    ada, bob = (Visitor(server).sign_up() for server in two_servers)
    ada.befriend(bob)
    ban = (
        "from games.accounts.bans import set_banned;"
        f"set_banned([Player.objects.named('{bob.name}')], banned=True)"
    )
    with Page(ada) as page:
        bob.server.manage("shell", "--command", ban)
        assert page.next_lists() == {}


def test_a_change_that_no_news_tells_of_is_found_by_the_recheck(server):
    ada, bob = Visitor(server).sign_up(), Visitor(server).sign_up()
    ada.befriend(bob)
    game = bob.new_game(difficulty="expert")
    with bob.join(game) as playing:
        playing.move("reveal", 0, 0)
    with Page(ada) as page:
        server.sql("UPDATE games_game SET visibility = 'private' WHERE code = ?", game["id"])
        assert page.next_board(timeout=90) is None


def test_two_tabs_are_each_sent_their_own_search(pair):
    ada, bob = pair
    with Page(ada, "?name=nobody") as searching, Page(ada) as plain:
        assert searching.first["friends"]["people"] == []
        assert [each["player"] for each in plain.first["friends"]["people"]] == [bob.name]


def test_a_guest_and_a_bad_query_are_turned_away(server):
    for visitor, query, code in [
        (Visitor(server), "", "not_found"),
        (Visitor(server).sign_up(), f"?name={'a' * 31}", "bad_request"),
    ]:
        with Page(visitor, query) as page:
            assert (page.first["code"], close_code(page)) == (code, 4404)


def test_a_logout_closes_the_socket(pair):
    ada, _ = pair
    with Page(ada) as page:
        ada.post("/accounts/logout/")
        assert page.read()["code"] == "identity_changed"
        with pytest.raises(ConnectionClosed):
            page.read()

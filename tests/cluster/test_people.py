"""What one process does to a person reaches their sockets, and their friends', on another."""

import pytest

from tests.support import daily
from tests.support.lobby import LobbySocket, playing
from tests.support.programs import wait_until
from tests.support.rooms import Party
from tests.support.visitor import PASSWORD, Visitor, close_code, unique_name


@pytest.fixture
def friends(two_servers):
    ada, bob = (Visitor(server).sign_up() for server in two_servers)
    ada.befriend(bob)
    return ada, bob


@pytest.fixture(scope="module")
def admin(two_servers):
    name, visitor = unique_name(), Visitor(two_servers[1])
    flags = "--noinput", f"--username={name}", "--email="
    visitor.server.manage("createsuperuser", *flags, DJANGO_SUPERUSER_PASSWORD=PASSWORD)
    visitor.post("/accounts/login/", data={"username": name, "password": PASSWORD})
    return visitor


def ban(admin, visitor):
    [(pk,)] = admin.server.sql("SELECT id FROM players_player WHERE username = ?", visitor.name)
    form = {"action": "ban", "_selected_action": pk}
    assert admin.post("/admin/players/player/", data=form).status_code == 302


def watched(viewer, player):
    """The game behind Watch on the friends' list, and the one on the live page."""
    [friend] = viewer.get("/api/friends").json()["friends"]
    live = viewer.get(f"/api/players/{player.name}/live").json()["game"]
    return [link and link["id"] for link in (friend["playing"], live)]


def test_a_ban_stops_a_player_and_takes_them_out_of_their_room(friends, admin):
    ada, bob = friends
    party = Party(bob, ada)
    game, socket = playing(ada)
    with socket, party.listen(ada) as room:
        ban(admin, ada)

        assert (close_code(socket), close_code(room)) == (4503, 4503)

    assert ada.get(party.api).status_code == 404
    assert bob.get("/api/friends").json()["friends"] == []
    assert game["id"] not in bob.get("/api/lobby").text


def test_unfriending_takes_a_game_from_the_friend_and_from_their_lobby(friends):
    ada, bob = friends
    game, socket = playing(ada, visibility="friends")
    with socket, bob.join(game) as watching, LobbySocket(bob) as lobby:
        lobby.until(lambda: lobby.lineup["friends"] == [game["id"]])

        ada.send("DELETE", f"/api/friends/{bob.name}").raise_for_status()

        assert close_code(watching) == 4404
        lobby.until(lambda: game["id"] not in lobby.shown)


def test_choosing_only_me_takes_a_running_game_out_of_the_lobby(friends):
    ada, bob = friends
    game, socket = playing(ada)
    with socket, LobbySocket(bob) as lobby:
        lobby.until(lambda: game["id"] in lobby.shown)

        ada.post("/accounts/settings/", data={"default_visibility": "private"})

        lobby.until(lambda: game["id"] not in lobby.shown)
    assert watched(bob, ada) == [None, None]


def test_watch_opens_the_board_that_waited_through_the_daily(friends):
    ada, bob = friends
    waiting = ada.new_game(difficulty="expert")
    daily.lose(ada)

    with ada.join(waiting) as socket:
        socket.move("reveal", 8, 8)

    assert watched(bob, ada) == [waiting["id"]] * 2


def test_watch_follows_a_friend_into_a_co_op_round_and_out_again(friends):
    ada, bob = friends
    solo, socket = playing(ada)
    teammate = Visitor(bob.server)
    party = Party(teammate, ada, difficulty="intermediate")
    team, _ = party.start()
    with socket, ada.join(team) as together, teammate.join(team) as beside:
        together.move("reveal", 8, 8)
        assert watched(bob, ada) == [team["id"]] * 2

        socket.move("flag", 0, 1)
        beside.move("flag", 0, 0)
        assert watched(bob, ada) == [solo["id"]] * 2

        together.move("unflag", 0, 0)
        party.do("DELETE", "/me", by=ada)
        assert watched(bob, ada) == [solo["id"]] * 2

        party.do("POST", "/end")
        assert watched(bob, ada) == [solo["id"]] * 2


def test_a_round_begun_in_a_room_that_a_friend_is_away_from_is_not_their_game(friends):
    ada, bob = friends
    party = Party(Visitor(bob.server), ada)
    with party.listen(ada):
        pass
    wait_until(lambda: not party.member(ada)["is_connected"])
    _, socket = playing(ada)
    with socket:
        fresh = socket.move("new")

    party.start()

    assert watched(bob, ada) == [fresh["game"]] * 2


def test_restarting_twice_does_not_lead_back_to_an_older_game(friends):
    ada, bob = friends
    playing(ada)[1].connection.close()
    _, socket = playing(ada)

    with socket:
        socket.move("new")
        fresh = socket.move("new")

    assert watched(bob, ada)[1] == fresh["game"]


def test_passing_through_the_home_page_is_not_playing(friends):
    ada, bob = friends

    ada.new_game()

    assert watched(bob, ada)[0] is None


def test_a_restart_is_still_playing(friends):
    ada, bob = friends
    _, socket = playing(ada)

    with socket:
        fresh = socket.move("new")

    assert watched(bob, ada) == [fresh["game"]] * 2

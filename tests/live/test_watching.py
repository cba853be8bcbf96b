import pytest
from websockets import ConnectionClosed

from tests.live.conftest import BOARD_A
from tests.support.visitor import PASSWORD, Visitor


def assert_closes(socket, code):
    with pytest.raises(ConnectionClosed) as closed:
        socket.until("never")
    assert closed.value.rcvd.code == code


def befriend(one, other):
    one.server.sql(
        "INSERT INTO players_friendship (sender_id, receiver_id, created_at, accepted_at)"
        " SELECT a.id, b.id, a.date_joined, a.date_joined FROM players_player a, players_player b"
        " WHERE a.username = ? AND b.username = ?",
        one.name,
        other.name,
    )


def test_a_spectator_joins_in_mid_game_and_sees_each_move(server, game, socket):
    socket.move("reveal", 3, 3)

    with Visitor(server).join(game) as watching:
        assert (watching.snapshot["role"], watching.board[3]) == ("spectator", "###1#")
        sent = socket.move("flag", 4, 4)
        assert watching.until("diff") == sent


@pytest.mark.parametrize(
    "move", [("reveal", 4, 4), ("flag", 0, 0), ("pause",), ("new",), ("hint",)], ids=str
)
def test_a_spectator_can_change_nothing(server, game, socket, move):
    socket.move("reveal", 3, 3)

    with Visitor(server).join(game) as watching:
        assert watching.move(*move)["code"] == "not_a_player"

    assert socket.move("flag", 4, 4)["seq"] == 2


def test_the_player_is_told_how_many_watch(server, game, socket):
    with Visitor(server).join(game), Visitor(server).join(game):
        assert socket.until("watchers", watchers=2)
    assert socket.until("watchers", watchers=0)


def test_a_pause_hides_the_board_from_spectators(server, game, socket):
    socket.move("reveal", 3, 3)
    socket.move("pause")

    with Visitor(server).join(game) as watching:
        assert watching.board == ["#####"] * 5
        socket.move("resume")
        assert watching.until("snapshot")["board"][3] == "###1#"


def test_spectators_see_the_game_given_up_and_are_led_to_the_next(server, game, socket):
    socket.move("reveal", 3, 3)

    with Visitor(server).join(game) as watching:
        successor = socket.move("new")

        assert watching.until("diff")["status"] == "abandoned"
        assert watching.until("next_game")["socket"] == successor["socket"]


def test_spectators_are_not_led_to_a_game_that_they_may_not_see(server, guest, game, socket):
    with Visitor(server).join(game) as watching:
        guest.new_game(difficulty="easy", visibility="private", replaces=game["id"])
        socket.until("next_game")
        watching.send("sync")
        watching.until("snapshot")

    assert not any("next_game" in frame for frame in watching.frames)


def test_making_a_game_private_sends_its_spectators_away(server, guest, game, socket):
    with Visitor(server).join(game) as watching:
        guest.send("PATCH", f"/api/games/{game['id']}", json={"visibility": "private"})

        assert_closes(watching, 4404)
    assert socket.move("reveal", 3, 3)["type"] == "diff"


def test_logging_out_ends_the_right_to_play(server):
    ada = Visitor(server).sign_up()
    game = ada.game_on(*BOARD_A, visibility="private")

    with ada.join(game) as socket:
        ada.post("/accounts/logout/")

        assert_closes(socket, 4404)


def test_a_guest_who_logs_in_reconnects_as_the_account(server, guest, game, socket):
    name = Visitor(server).sign_up().name
    socket.move("reveal", 3, 3, id="as-guest")

    guest.post("/accounts/login/", data={"username": name, "password": PASSWORD})

    assert_closes(socket, 4503)
    with guest.join(game) as again:
        assert (again.snapshot["you"], again.snapshot["role"]) == (name, "player")
        assert again.move("flag", 0, 0, id="as-guest")["type"] == "ack"


def test_a_friendship_that_ends_without_news_is_noticed_all_the_same(server):
    ada, bob = Visitor(server).sign_up(), Visitor(server).sign_up()
    befriend(ada, bob)
    game = ada.game_on(*BOARD_A, visibility="friends")

    with bob.join(game) as watching:
        assert watching.read()["type"] == "watchers"
        server.sql(
            "DELETE FROM players_friendship"
            " WHERE sender_id = (SELECT id FROM players_player WHERE username = ?)",
            ada.name,
        )

        assert watching.read(timeout=90)["code"] == "not_found"
        assert_closes(watching, 4404)

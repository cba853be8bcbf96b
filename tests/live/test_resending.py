from tests.live.conftest import BOARD_A
from tests.support.server import Server
from tests.support.visitor import Visitor


def test_a_move_sent_again_is_answered_but_not_applied(socket):
    socket.move("flag", 0, 0, id="first")
    socket.move("unflag", 0, 0)

    assert socket.move("flag", 0, 0, id="first") == {"type": "ack", "id": "first", "seq": 2}


def test_a_click_that_changed_nothing_does_not_take_effect_when_resent(socket):
    socket.move("reveal", 3, 3)
    socket.move("flag", 4, 4)
    socket.move("reveal", 4, 4, id="shielded")
    socket.move("unflag", 4, 4)

    assert socket.move("reveal", 4, 4, id="shielded")["type"] == "ack"


def test_a_game_and_its_move_ids_outlive_a_killed_server(tmp_path):
    with Server(tmp_path) as server:
        guest = Visitor(server)
        game = guest.game_on(*BOARD_A)
        with guest.join(game) as socket:
            socket.move("reveal", 3, 3)
            before = socket.move("flag", 4, 4, id="flag")
            server.kill()
        server.start()

        with guest.join(game) as socket:
            assert socket.board[3:] == ["###1#", "####F"]
            assert socket.snapshot["elapsed_ms"] > before["elapsed_ms"]
            assert socket.move("flag", 0, 0, id="flag")["type"] == "ack"
            assert socket.move("reveal", 0, 0, id="last")["status"] == "won"
            assert socket.move("reveal", 0, 0, id="last")["type"] == "ack"


def test_a_move_is_known_again_far_behind_a_checkpoint_and_in_a_packed_log(tmp_path):
    with Server(tmp_path) as server:
        guest = Visitor(server)
        game = guest.game_on(*BOARD_A)
        with guest.join(game) as socket:
            socket.move("flag", 0, 0, id="first")
            for _ in range(150):
                socket.move("unflag", 0, 0)
        server.kill()
        server.start()
        known = {"type": "ack", "id": "first", "seq": 2}

        with guest.join(game) as socket:
            assert socket.move("flag", 0, 0, id="first") == known
            assert socket.move("reveal", 0, 0)["status"] == "won"
        server.sql("UPDATE games_game SET ended_at = '2020-01-01'")
        server.kill()
        assert "Ended games packed: 1" in server.manage("prune")
        server.start()

        with guest.join(game) as socket:
            assert socket.move("flag", 0, 0, id="first") == known | {"seq": 3}
            assert socket.move("flag", 0, 0)["code"] == "game_over"
        assert server.sql("SELECT * FROM games_move") == []


def test_moves_sent_straight_after_new_belong_to_the_new_game(guest, game, socket):
    socket.move("reveal", 3, 3)
    new, click = socket.send("new"), socket.send("flag", 2, 2)

    snapshot, diff = socket.read(), socket.read()

    assert (snapshot["id"], snapshot["status"], snapshot["mines"]) == (new, "ready", 1)
    assert snapshot["game"] != game["id"]
    assert (diff["id"], diff["seq"]) == (click, 1)
    assert guest.get(f"/api/games/{game['id']}").json()["status"] == "abandoned"


def test_new_sent_again_leads_to_the_same_game(guest, game, socket):
    first = socket.move("new", id="again")

    with guest.join(game) as reconnected:
        assert reconnected.move("new", id="again")["game"] == first["game"]


def test_a_restart_goes_by_the_database_when_the_table_has_missed_a_change(server, game, socket):
    socket.move("reveal", 3, 3)
    server.sql(
        "UPDATE games_game SET visibility = 'private', revision = revision + 1 WHERE code = ?",
        game["id"],
    )

    assert socket.move("new")["visibility"] == "private"
    assert server.sql("SELECT status FROM games_game WHERE code = ?", game["id"]) == [
        ("abandoned",)
    ]


def test_two_tabs_share_one_game(guest, game, socket):
    with guest.join(game) as other_tab:
        socket.move("reveal", 3, 3)
        other_tab.move("flag", 4, 4)
        socket.until("diff", kind="flag")
        assert socket.board == other_tab.board

        successor = socket.move("new")["game"]
        assert other_tab.until("next_game")["game"] == successor

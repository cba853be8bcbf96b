import json
from contextlib import suppress

import pytest
from websockets import ConnectionClosed, InvalidStatus

from tests.support.visitor import close_code

MOVE = {"type": "reveal", "id": "m1", "row": 0, "col": 0}


@pytest.mark.parametrize(
    ("frame", "move_id", "named"),
    [
        ("", None, "JSON"),
        ("{", None, "JSON"),
        ("[]", None, "object"),
        ("[" * 3000, None, "JSON"),
        (b"\x00\xff", None, "binary"),
        ({"id": "m1"}, "m1", "type"),
        ({**MOVE, "type": "dig"}, "m1", "reveal"),
        ({**MOVE, "type": "abandon"}, "m1", "reveal"),
        ({**MOVE, "row": "3"}, "m1", "row"),
        ({**MOVE, "row": True}, "m1", "row"),
        ({**MOVE, "col": 1.5}, "m1", "col"),
        ({**MOVE, "seen": -1}, "m1", "seen"),
        ({**MOVE, "id": "x" * 33}, None, "32"),
        ({**MOVE, "id": "a\x00b"}, None, "id"),
        ({**MOVE, "id": 7}, None, "id"),
        ({**MOVE, "padding": "x" * 50_000}, "m1", "4096"),
    ],
    ids=lambda value: str(value)[:40],
)
def test_a_malformed_message_gets_an_error_and_the_game_goes_on(socket, frame, move_id, named):
    socket.connection.send(json.dumps(frame) if isinstance(frame, dict) else frame)

    error = socket.until("error")

    assert (error["code"], error["id"]) == ("bad_message", move_id)
    assert named in error["message"]
    assert socket.move("reveal", 3, 3)["seq"] == 1


@pytest.mark.parametrize(
    ("row", "col", "message"),
    [
        (5, 0, "Row 5 is outside this board's 5 rows."),
        (0, -1, "Column -1 is outside this board's 5 columns."),
        (10**30, 0, f"Row {10**30} is outside this board's 5 rows."),
    ],
)
def test_a_cell_off_the_board_is_refused(socket, row, col, message):
    error = socket.move("reveal", row, col)

    assert (error["code"], error["message"]) == ("out_of_bounds", message)


def test_unknown_fields_are_ignored(socket):
    assert socket.move("reveal", 3, 3, colour="red")["type"] == "diff"


def test_a_frame_past_the_hard_cap_closes_the_socket_and_loses_nothing(guest, game, socket):
    socket.move("reveal", 3, 3)

    def send_too_much():
        socket.connection.send("x" * 300_000)
        socket.until("error")

    with pytest.raises(ConnectionClosed):
        send_too_much()

    with guest.join(game) as again:
        assert again.board[3][3] == "1"


def test_answers_come_in_the_order_of_their_moves(socket):
    moves = [("flag", 0, 0), ("flag", 9, 9), ("flag", 0, 0), ("unflag", 0, 0), ("flag", "x", 0)]
    ids = [socket.send(*move) for move in moves * 20]

    answers = [socket.read() for _ in ids]

    assert [answer["id"] for answer in answers] == ids
    assert [answer["type"] for answer in answers] == ["diff", "error", "ack", "diff", "error"] * 20


def test_sync_brings_a_snapshot(socket):
    socket.move("reveal", 3, 3)
    socket.send("sync")

    assert socket.until("snapshot")["board"][3] == "###1#"


@pytest.mark.parametrize("origin", ["https://elsewhere.example", "http://127.0.0.1:1", "null"])
def test_a_socket_from_another_origin_is_refused(server, guest, game, origin):
    with pytest.raises(InvalidStatus, match="403"):
        guest.connect(game["socket"], origin=origin)

    assert f"origin '{origin}'" in server.log


def test_a_socket_from_the_site_itself_is_admitted(server, guest, game):
    with guest.join(game, origin=server.url) as socket:
        assert socket.snapshot["role"] == "player"


@pytest.mark.parametrize("path", ["/ws/games/nothing/", "/ws/games/%00/", "/elsewhere"])
def test_a_socket_to_no_game_is_closed_with_4404(guest, path):
    with guest.connect(path) as connection:
        assert json.loads(connection.recv(30))["code"] == "not_found"
        with pytest.raises(ConnectionClosed, match="4404"):
            connection.recv(30)


def test_new_on_a_game_that_has_been_deleted_is_answered_and_closes(server, game, socket):
    for table in "games_seat WHERE game_id", "games_game WHERE id":
        server.sql(f"DELETE FROM {table} = (SELECT id FROM games_game WHERE code = ?)", game["id"])

    with suppress(ConnectionClosed):  # The table may have noticed first.
        socket.send("new")

    assert close_code(socket) == 4404

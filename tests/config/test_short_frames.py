"""The short cut for a click's frames agrees with another implementation, or stands back."""

import json
import socket

import pytest
from hypothesis import given
from hypothesis import strategies as st
from websockets.exceptions import ConnectionClosed
from websockets.frames import Frame, Opcode

from config.server.short_frames import frame_of, text_in
from tests.support.visitor import Visitor

PING = b'{"type": "ping"}'


def from_client(payload, opcode=Opcode.TEXT, **bits):
    return Frame(opcode, payload, **bits).serialize(mask=True)


@given(st.text(st.characters(codec="ascii"), min_size=1, max_size=125))
def test_short_text_is_read(text):
    assert text_in(from_client(text.encode())) == text.encode()


@pytest.mark.parametrize(
    "data",
    [
        b"",
        from_client(b"x" * 126),
        from_client("é".encode()),
        from_client(b"\xff"),
        from_client(PING, Opcode.BINARY),
        from_client(PING, Opcode.PING),
        from_client(PING, fin=False),
        from_client(PING)[:-1],
        from_client(PING) + from_client(PING),
        b"\xc1" + from_client(PING)[1:],
        Frame(Opcode.TEXT, PING).serialize(mask=False),
    ],
    ids=range(11),
)
def test_anything_else_is_left_to_autobahn(data):
    assert text_in(data) is None


@pytest.mark.parametrize("length", [0, 1, 125, 126, 65_535])
def test_text_is_framed(length):
    assert frame_of(b"x" * length) == Frame(Opcode.TEXT, b"x" * length).serialize(mask=False)


def test_longer_text_is_left_to_autobahn():
    assert frame_of(b"x" * 65_536) is None


@pytest.fixture
def board(server):
    guest = Visitor(server)
    with guest.join(guest.new_game()) as joined:
        yield joined


def send_apart(server, board, *pieces):
    """The server has read each piece before the next is sent."""
    board.connection.socket.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    for piece in pieces:
        board.connection.socket.sendall(piece)
        Visitor(server)


def test_a_piece_of_a_frame_is_not_taken_for_a_frame(server, board):
    inner = from_client(json.dumps({"type": "flag", "id": "a", "row": 0, "col": 0}).encode())
    header_with_no_mask = bytes([0x82, 0x80 | len(inner), 0, 0, 0, 0])

    send_apart(server, board, header_with_no_mask, inner)

    assert board.read()["code"] == "bad_message"


def test_a_new_message_inside_an_unfinished_one_is_a_fault(server, board):
    send_apart(server, board, from_client(b"{", fin=False), from_client(PING))

    with pytest.raises(ConnectionClosed):
        board.read()

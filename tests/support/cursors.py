"""Cursors on a game's socket."""

import json

GONE = (None, None)


def point(socket, row, col):
    socket.connection.send(json.dumps({"type": "cursor", "row": row, "col": col}))


def settle(socket):
    """Returns once the server has dealt with all that this socket has sent."""
    socket.send("ping")
    socket.until("pong")


def ask(socket):
    socket.send("cursors")
    settle(socket)
    return socket


def next_point(socket):
    cursor = socket.until("cursor")
    return cursor["row"], cursor["col"]


def kinds(socket):
    return {json.loads(frame)["type"] for frame in socket.frames}

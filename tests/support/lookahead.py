"""The lookahead, as a program on a `GameSocket` meets it."""

import json


def ask(socket):
    socket.connection.send(json.dumps({"type": "lookahead"}))


def sent_ahead(socket):
    """The messages that come before the answer to one more move, which is refused."""
    start = len(socket.frames)
    socket.move("reveal", -1, -1)
    messages = map(json.loads, socket.frames[start:])
    return [message for message in messages if message["type"] == "ahead"]


def cells_in(message):
    return {
        (row, col + offset): character
        for row, col, characters in message["cells"]
        for offset, character in enumerate(characters)
    }

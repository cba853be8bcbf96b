"""Cursors, pings and reactions. They are passed on to the room, and never stored."""

import asyncio
from typing import Any

from games import news
from games.core import wire
from games.rooms.hub import hubs
from games.runtime import background

GESTURES = "gestures"
CURSOR_SECONDS = 0.08

# By room, then by member: only the latest position of each is worth sending.
_cursors: dict[int, dict[int, wire.Message]] = {}


def share(room_id: int, message: wire.Message) -> None:
    news.publish(GESTURES, [room_id, message])


def move_cursor(room_id: int, member_id: int, row: int | None, col: int | None) -> None:
    if room_id not in _cursors:
        _cursors[room_id] = {}
        asyncio.get_running_loop().call_later(CURSOR_SECONDS, _share_cursors, room_id)
    _cursors[room_id][member_id] = {"member": member_id, "row": row, "col": col}


def _share_cursors(room_id: int) -> None:
    share(room_id, {"type": "cursors", "cursors": list(_cursors.pop(room_id).values())})


@news.listener(GESTURES)
def _hear(payload: list[Any]) -> None:
    room_id, message = payload
    if hub := hubs.get(room_id):
        background.spawn(hub.tell_all(message))

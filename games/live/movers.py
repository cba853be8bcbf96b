"""Tells friends who is moving. A click only leaves a note, which a chore picks up."""

import time
from typing import NamedTuple

from games import news
from games.models import Game
from games.news.events import ActivityChanged
from games.runtime.chores import chore

ANNOUNCE_SECONDS = 0.5
# Further moves are news too: of a teammate who has woken, or a return from another game.
REPEAT_SECONDS = 10


class _Announced(NamedTuple):
    status: str
    at: float


_moved_in: dict[int, Game] = {}
_announced: dict[int, _Announced] = {}
"""By game, within the last `REPEAT_SECONDS`."""


def note(game: Game) -> None:
    """Its seats must be loaded."""
    _moved_in[game.pk] = game


@chore(every=ANNOUNCE_SECONDS)
async def announce_movers() -> None:
    now = time.monotonic()
    for game_id in [pk for pk, last in _announced.items() if now - last.at >= REPEAT_SECONDS]:
        del _announced[game_id]
    players = set()
    for game in list(_moved_in.values()):
        last = _announced.get(game.pk)
        if last is None or last.status != game.status:
            _announced[game.pk] = _Announced(game.status, now)
            del _moved_in[game.pk]
            players |= {seat.player_id for seat in game.roster if seat.player_id}
    if players:
        news.send(*map(ActivityChanged, players))

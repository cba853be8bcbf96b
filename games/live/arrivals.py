"""Finds who is on a new socket and whether they may see its game, for many sockets at once."""

from typing import Any, TypeAlias

from django.utils import timezone

from games import access
from games.errors import Refusal
from games.models import Entry, Game
from games.models.round import LATE_AFTER
from games.news.events import Key
from games.runtime import background
from games.runtime.batcher import Batcher
from games.runtime.sockets import Socket, identify_all

Application: TypeAlias = tuple[Socket[Any], str]
"""A socket, and the code of the game that it wants."""

_SOCKETS_PER_LOOKUP = 50
_GATHER_SECONDS = 0.05

_doubts: dict[Socket[Any], set[Key]] = {}
"""For each socket that is being looked up, the games and players that have changed meanwhile."""


async def admit(socket: Socket[Any], code: str) -> Game:
    """The game, or else a `Refusal`. Sit at its table at once: rechecks find a socket there."""
    try:
        while True:
            _doubts[socket] = set()
            game = await _lookups.ask((socket, code))
            if not _doubts[socket] & {Key("game", game.pk), Key("player", socket.player_id or 0)}:
                return game
    finally:
        del _doubts[socket]


def doubt(changed: Key) -> None:
    """A lookup that is under way may have read this game or player before it changed."""
    for doubts in _doubts.values():
        doubts.add(changed)


def _look_up(applications: list[Application]) -> list[Game | Refusal]:
    viewers = identify_all([socket for socket, _ in applications])
    codes = [code for _, code in applications]
    found = access.visible_games(list(zip(viewers, codes, strict=True)))
    admitted = [each for each in found if not isinstance(each, Refusal)]
    _note_opened([game for game, role in admitted if role is access.Role.PLAYER])
    return [each if isinstance(each, Refusal) else each[0] for each in found]


def _note_opened(games: list[Game]) -> None:
    """Racers who have come in time."""
    since = timezone.now() - LATE_AFTER
    if races := [g for g in games if g.traits.is_placed and g.opens_at and g.opens_at > since]:
        Entry.objects.filter(game__in=races, was_opened=False).update(was_opened=True)


_lookups: Batcher[Application, Game] = Batcher(
    lambda applications: background.database(_look_up, applications),
    at_most=_SOCKETS_PER_LOOKUP,
    gather_seconds=_GATHER_SECONDS,
)

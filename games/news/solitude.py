"""The games that only this process follows. Their moves need not even be offered to Redis.

Asking Redis at every move would add about a tenth to its cost. So its answer is remembered, and a
process that begins to follow a game says so to those that already do.
"""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from games.news import delivery
from games.news.events import EVERYTHING, Event, GameChanged, Joined, Key, MovesMade

_game_ids: set[int] = set()
_joinings = 0


def worth_offering(events: Iterable[Event]) -> list[Event]:
    return [e for e in events if not (isinstance(e, MovesMade) and e.game_id in _game_ids)]


@contextmanager
def finding() -> Iterator[set[Key]]:
    """Around a question to Redis. Put in the set the keys that this process alone follows."""
    before, keys = _joinings, set[Key]()
    yield keys
    if _joinings == before:  # Or else the answer may be out of date already.
        _game_ids.update(key.id for key in keys if key.kind == "game")


def forget(keys: Iterable[Key]) -> None:
    _game_ids.difference_update(key.id for key in keys if key.kind == "game")


def forget_all() -> None:
    _game_ids.clear()


def announce(keys: Iterable[Key]) -> None:
    """Call it once these are followed."""
    delivery.send_to_peers(*(Joined(*k) for k in keys if k.kind == "game" or k == EVERYTHING))


def hear_of_joining(event: Joined) -> None:
    global _joinings
    _joinings += 1
    if event.kind != "game":
        forget_all()
    elif event.id in _game_ids:
        _game_ids.remove(event.id)
        # A move may have been kept back since the newcomer caught up.
        delivery.send_to_peers(GameChanged(event.id))

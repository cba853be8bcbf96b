"""Keeps events moving: from news when it comes, and from the database if not."""

from functools import partial

from games.live.table import tables
from games.news.events import GameDecided, RoundClosed
from games.rooms.events import conductor
from games.runtime import background
from games.runtime.chores import chore
from games.runtime.drain import Drain

LOOK_SECONDS = 1
EVENTS_AT_ONCE = 4

# A step may wait seconds for the solver, which the sockets' own threads must not.
_threads = background.threads(EVENTS_AT_ONCE, "events")
_under_way: set[int] = set()


class _Lookout(Drain):
    rest_seconds = 0.05

    async def step(self) -> bool:
        for event_id in await background.database(conductor.wanting_attention):
            if event_id not in _under_way:
                _under_way.add(event_id)
                background.spawn(_advance(event_id))
        return False


_lookout = _Lookout()


async def _advance(event_id: int) -> None:
    try:
        step = partial(conductor.advance, event_id)
        await background.on_thread(_threads, step, keep_connection=False)
    finally:
        _under_way.discard(event_id)


def hear_of_closing(event: RoundClosed) -> None:
    _lookout.wake()


def hear_of_ending(event: GameDecided) -> None:
    """In an arena, its player wants another board."""
    ledger = getattr(tables.get(event.game_id), "ledger", None)
    if ledger and ledger.game.traits.in_a_room and not ledger.game.traits.is_placed:
        _lookout.wake()


@chore(every=LOOK_SECONDS)
async def conduct_events() -> None:
    _lookout.wake()

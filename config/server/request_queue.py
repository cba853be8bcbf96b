"""Starts requests one at a time, taking addresses, and the visitors at each, in turn.

Views share one interpreter, so more of them at once would finish no sooner, and would each stand
between a click and its answer. But a view that only waits must not hold up the next.
"""

import asyncio
import time
from collections.abc import Hashable
from contextlib import ExitStack
from functools import partial
from weakref import WeakValueDictionary

from games import pacing

PER_VISITOR = 6
PER_ADDRESS = 64
TURN_SECONDS = 0.25
IDLE_SECONDS = 0.005
_IDLE_LOAD = 0.25


class RequestQueue:
    def __init__(self) -> None:
        self._turns = asyncio.Semaphore()
        self._shares: WeakValueDictionary[Hashable, asyncio.Semaphore] = WeakValueDictionary()

    async def wait(self, address: str, visitor: str, held: ExitStack) -> None:
        """Returns when the request may start. Closing `held` makes room for the next."""
        await _take(self._share(("visitor", address, visitor), PER_VISITOR), held)
        await _take(self._share(("address", address), PER_ADDRESS), held)
        # A visitor has one request in their address's line, which has one in the common line.
        async with self._share(("front", address, visitor), 1), self._share(("front", address), 1):
            await self._turns.acquire()
        turn = _Turn(self._turns)
        held.callback(turn.end)
        end_from_thread = partial(asyncio.get_running_loop().call_soon_threadsafe, turn.end)
        pacing.this_request.set(pacing.RunningRequest(address, end_from_thread))

    def _share(self, whose: Hashable, places: int) -> asyncio.Semaphore:
        """It is forgotten once no request holds it or waits for it."""
        return self._shares.setdefault(whose, asyncio.Semaphore(places))


class _Turn:
    """Ends early if the process falls idle. The view goes on, and the next starts beside it."""

    def __init__(self, turns: asyncio.Semaphore) -> None:
        self._turns: asyncio.Semaphore | None = turns
        self._ends_at = time.monotonic() + TURN_SECONDS
        self._look_again()

    def end(self) -> None:
        if self._turns:
            self._timer.cancel()
            self._turns.release()
            self._turns = None

    def _look_again(self) -> None:
        loop = asyncio.get_running_loop()
        self._timer = loop.call_later(IDLE_SECONDS, self._look, time.process_time())

    def _look(self, worked_before: float) -> None:
        is_idle = time.process_time() - worked_before < IDLE_SECONDS * _IDLE_LOAD
        if is_idle or time.monotonic() >= self._ends_at:
            self.end()
        else:
            self._look_again()


async def _take(places: asyncio.Semaphore, held: ExitStack) -> None:
    await places.acquire()
    held.callback(places.release)

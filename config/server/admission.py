"""Starts requests a few at a time, taking addresses, and the visitors at each, in turn.

Views share one interpreter, so more of them at once would finish no sooner, and would each stand
between a click and its answer.
"""

import asyncio
from collections.abc import Hashable
from contextlib import ExitStack
from weakref import WeakValueDictionary

AT_ONCE = 1
TURN_SECONDS = 0.025
"""A view that takes longer goes on, but is most likely waiting, and the next starts beside it."""
PER_VISITOR = 6
PER_ADDRESS = 64


class Admission:
    def __init__(self) -> None:
        self._turns = asyncio.Semaphore(AT_ONCE)
        self._shares: WeakValueDictionary[Hashable, asyncio.Semaphore] = WeakValueDictionary()

    async def wait(self, address: str, visitor: str, held: ExitStack) -> None:
        """Returns when the request may start. Closing `held` makes room for the next."""
        await _take(self._share(("visitor", address, visitor), PER_VISITOR), held)
        await _take(self._share(("address", address), PER_ADDRESS), held)
        # An address has one request in the common line, however many stand behind that one.
        async with self._share(("front", address), 1):
            turn = held.enter_context(ExitStack())
            await _take(self._turns, turn)
        held.callback(asyncio.get_running_loop().call_later(TURN_SECONDS, turn.close).cancel)

    def _share(self, whose: Hashable, places: int) -> asyncio.Semaphore:
        """It is forgotten once no request holds it or waits for it."""
        return self._shares.setdefault(whose, asyncio.Semaphore(places))


async def _take(places: asyncio.Semaphore, held: ExitStack) -> None:
    await places.acquire()
    held.callback(places.release)

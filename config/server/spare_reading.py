"""Reads, between clicks, the sockets on which no click can come.

The event loop reads every socket that is ready in each of its turns, and a click takes several
turns. So a crowd that pinged together would hold it up again and again.
"""

import asyncio
import selectors
from typing import Any

from games.runtime import spare_time
from games.runtime.drain import Drain

# About what the event loop spends on a ping once it has been read.
_ANSWER_SECONDS = 0.00005


class SpareReading(Drain):
    """Stands in for the reactor of the transports that it takes, and watches them itself."""

    rest_seconds = 0.005  # So that a steady trickle of pings shares the cost of a step.

    def __init__(self, reactor: Any) -> None:
        super().__init__()
        self._reactor = reactor
        self._selector: Any = selectors.DefaultSelector()
        self._watched: dict[Any, int] = {}
        """By transport: its descriptor, which it no longer knows once it has closed."""

    def __getattr__(self, name: str) -> Any:
        return getattr(self._reactor, name)

    def take(self, transport: Any) -> None:
        # Only epoll and kqueue can themselves be waited for.
        if hasattr(self._selector, "fileno") and transport.reactor is not self:
            was_reading = transport in self._reactor._readers
            transport.stopReading()
            transport.reactor = self
            if was_reading:
                transport.startReading()

    def addReader(self, transport: Any) -> None:  # noqa: N802
        if transport not in self._watched:
            self._watched[transport] = transport.fileno()
            self._selector.register(transport.fileno(), selectors.EVENT_READ, transport)
            if len(self._watched) == 1 and not self.is_busy:
                self.when_idle()

    def removeReader(self, transport: Any) -> None:  # noqa: N802
        if transport in self._watched:
            self._selector.unregister(self._watched.pop(transport))

    async def step(self) -> bool:
        for ready, _ in self._selector.select(0):
            await spare_time.wait(setting_off=_ANSWER_SECONDS)
            if ready.data in self._watched:
                self._reactor._readOrWrite(ready.data, read=True)
        return False

    def when_idle(self) -> None:
        asyncio.get_running_loop().add_reader(self._selector, self._on_ready)

    def _on_ready(self) -> None:
        asyncio.get_running_loop().remove_reader(self._selector)
        self.wake()

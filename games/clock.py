"""The wall clock, which processes and restarts share."""

import asyncio
import time
from collections.abc import Callable


def now_ms() -> int:
    return time.time_ns() // 1_000_000


class Clock:
    """What a turn, a table or a hub is given, so that a test can give it another."""

    def now_ms(self) -> int:
        return now_ms()

    def call_later(self, seconds: float, callback: Callable[[], object]) -> None:
        """From the event loop."""
        asyncio.get_running_loop().call_later(seconds, callback)


WALL_CLOCK = Clock()

"""The wall clock, which processes and restarts share."""

import asyncio
import time
from collections.abc import Callable
from datetime import datetime


def now_ms() -> int:
    return time.time_ns() // 1_000_000


def ms_of(moment: datetime | None) -> int | None:
    return None if moment is None else int(moment.timestamp() * 1000)


class Clock:
    """What a turn, a table or a hub is given, so that a test can give it another."""

    def now_ms(self) -> int:
        return now_ms()

    def call_later(self, seconds: float, callback: Callable[[], object]) -> None:
        """From the event loop."""
        asyncio.get_running_loop().call_later(seconds, callback)


WALL_CLOCK = Clock()

"""Work that every serving process repeats on a timer."""

import asyncio
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import TypeAlias

from games.runtime import background

Work: TypeAlias = Callable[[], Awaitable[None]]


@dataclass(frozen=True)
class Chore:
    work: Work
    seconds: float
    is_on: bool = True
    """Whether it is repeated. It can be called either way."""

    async def __call__(self) -> None:
        await self.work()

    async def repeat(self) -> None:
        while True:
            await asyncio.sleep(self.seconds)
            try:
                await self.work()
            except Exception as error:
                background.log_failure(getattr(self.work, "__name__", "A chore"), error)


def chore(*, every: float, is_on: bool = True) -> Callable[[Work], Chore]:
    """Give a coroutine function its period, in seconds. It runs once the wiring names it."""
    return lambda work: Chore(work, every, is_on)

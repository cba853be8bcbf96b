"""The one loop for work that comes in bursts and must be done in order."""

import asyncio
from abc import ABC, abstractmethod
from typing import ClassVar

from games.runtime import background


class Drain(ABC):
    """Takes steps, one at a time, from a `wake` until nothing is left. Idle, it holds no task.

    Any number of wakings during a step make for one more step.
    """

    __slots__ = ("_is_woken", "_task")

    rest_seconds: ClassVar[float] = 0
    """Before each step."""

    def __init__(self) -> None:
        self._is_woken = False
        self._task: asyncio.Task[None] | None = None

    @property
    def is_busy(self) -> bool:
        return self._task is not None and not self._task.done()

    def wake(self) -> None:
        self._is_woken = True
        if not self.is_busy:
            self._task = background.spawn(self._run())

    @abstractmethod
    async def step(self) -> bool:
        """Do some of the work, if there is any. Returns whether more is known to be left."""

    def when_idle(self) -> None:  # noqa: B027 - most have nothing to put away
        """Called after the last step of a burst."""

    async def _run(self) -> None:
        while self._is_woken:
            if self.rest_seconds:
                await asyncio.sleep(self.rest_seconds)
            self._is_woken = False
            try:
                if await self.step():
                    self._is_woken = True
            except Exception as error:
                background.log_failure("A background task", error)
        self._task = None
        self.when_idle()

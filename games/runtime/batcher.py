"""Answers many questions for the cost of one, as the writer commits many moves."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from typing import Generic, TypeAlias, TypeVar

from games.runtime import background, spare_time
from games.runtime.drain import Drain

Q = TypeVar("Q")
A = TypeVar("A")
Asked: TypeAlias = tuple[Q, asyncio.Future[A]]

_FEW_ENOUGH_TO_WAKE_AT_ONCE = 4


class Batcher(Drain, Generic[Q, A]):
    """A lone question is answered at once, and those that come meanwhile are answered together.

    `answer_all` gives an answer for each, in order, or else an exception for its asker to raise.
    In a rush, a batch is given `gather_seconds` more to fill. `asker_seconds` is about how long an
    asker works with its answer before it waits again.
    """

    def __init__(
        self,
        answer_all: Callable[[list[Q]], Awaitable[Sequence[A | Exception]]],
        *,
        at_most: int,
        gather_seconds: float = 0,
        asker_seconds: float = 0.0001,
    ) -> None:
        super().__init__()
        self._answer_all, self._at_most, self._gather_seconds = answer_all, at_most, gather_seconds
        self._asker_seconds = asker_seconds
        self._waiting: list[Asked[Q, A]] = []

    def ask(self, question: Q) -> asyncio.Future[A]:
        """The answer is worked out after this call, so it is never older than its question."""
        answer: asyncio.Future[A] = asyncio.get_running_loop().create_future()
        self._waiting.append((question, answer))
        self.wake()
        return answer

    async def step(self) -> bool:
        if batch := self._waiting[: self._at_most]:
            del self._waiting[: self._at_most]
            await self._answer(batch)
        if len(batch) > 1 and 0 < len(self._waiting) < self._at_most:
            await asyncio.sleep(self._gather_seconds)
        return bool(self._waiting)

    async def _answer(self, batch: list[Asked[Q, A]]) -> None:
        try:
            answers = await self._answer_all([question for question, _ in batch])
        except Exception as error:
            if len(batch) > 1 and not background.is_outage(error):
                for asked in batch:  # One question's fault must not sink the others.
                    await self._answer([asked])
                return
            answers = [error] * len(batch)
        for (_, future), answer in zip(batch, answers, strict=True):
            if len(batch) > _FEW_ENOUGH_TO_WAKE_AT_ONCE:
                await spare_time.wait(setting_off=self._asker_seconds)
            if future.cancelled():
                continue
            if isinstance(answer, Exception):
                future.set_exception(answer)
            else:
                future.set_result(answer)

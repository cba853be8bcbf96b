"""A line for long work, as on long games: one job for each address, and each visitor in turn.

A job has read nothing while it waits, so a crowd takes no memory and no database connection.
"""

import asyncio
from collections.abc import Awaitable, Callable, Hashable
from contextvars import Context
from typing import Any, NamedTuple, TypeVar, cast
from weakref import WeakValueDictionary

from django.conf import settings

from games.runtime.shares import Busy, Caller

T = TypeVar("T")

MAX_REQUESTS_PER_PLAYER = 16
MAX_REQUESTS_PER_ADDRESS = 64


class _Job(NamedTuple):
    caller: Caller
    task: asyncio.Task[Any]


class WaitingLine:
    def __init__(self, places: int, *, yours: str, your_networks: str) -> None:
        """The sentences tell somebody whose jobs are in their way."""
        self._yours, self._your_networks = yours, your_networks
        self._jobs: dict[str, _Job] = {}
        self._followers: list[Caller] = []
        self._locks: WeakValueDictionary[Hashable, asyncio.Lock] = WeakValueDictionary()
        self._places = asyncio.Semaphore(places)

    async def join(self, caller: Caller, key: str, work: Callable[[], Awaitable[T]]) -> T:
        """Whoever brings the `key` of a job that is under way follows it, and gets its result."""
        if settings.RATE_LIMITS:
            self._check_share(caller, is_new=key not in self._jobs)
        if key not in self._jobs:
            # It outlives this request, which may be given up while others still follow.
            task = asyncio.create_task(self._in_turn(caller, key, work), context=Context())
            self._jobs[key] = _Job(caller, task)
            return cast(T, await asyncio.shield(task))
        self._followers.append(caller)
        try:
            return cast(T, await asyncio.shield(self._jobs[key].task))
        finally:
            self._followers.remove(caller)

    def _check_share(self, caller: Caller, *, is_new: bool) -> None:
        """Following costs next to nothing, so a class may all ask for one game."""
        askers = [job.caller for job in self._jobs.values()]
        own = [other for other in askers + self._followers if _visitor(other) == _visitor(caller)]
        if caller.player_id and len(own) >= MAX_REQUESTS_PER_PLAYER:
            raise Busy(self._yours)
        nearby = [other for other in askers if other.address == caller.address] if is_new else []
        if max(len(own), len(nearby)) >= MAX_REQUESTS_PER_ADDRESS:
            raise Busy(self._your_networks)

    async def _in_turn(self, caller: Caller, key: str, work: Callable[[], Awaitable[T]]) -> T:
        # Each lock is first come, first served. So addresses alternate, and the players of each.
        try:
            async with self._lock(_visitor(caller)), self._lock(caller.address), self._places:
                return await work()
        finally:
            del self._jobs[key]

    def _lock(self, whose: Hashable) -> asyncio.Lock:
        return self._locks.setdefault(whose, asyncio.Lock())


def _visitor(caller: Caller) -> Hashable:
    return caller.player_id or caller

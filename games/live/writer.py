"""Commits the moves of all tables, as one transaction for whatever queued during the last."""

import asyncio
import time
from collections.abc import Callable
from functools import partial
from typing import TypeAlias, TypeVar

from django.db import InterfaceError, OperationalError, connection

from games import pacing
from games.core import movelog
from games.core.movelog import Addition
from games.runtime import background, metrics
from games.runtime.drain import Drain

T = TypeVar("T")
Waiting: TypeAlias = tuple[Addition, asyncio.Future[bool]]

# Keeps a batch's statements well inside the databases' limits on parameters.
MAX_GAMES_PER_BATCH = 1000
# Longer than a client waits before it reconnects and sends its move again.
FAILING_SECONDS = 5


class Writer(Drain):
    def __init__(self) -> None:
        super().__init__()
        self._thread = background.threads(1, "writer", pacing.Duty.MOVES)
        self._waiting: list[Waiting] = []
        self._turn = asyncio.Lock()
        self._failing_until = 0.0

    @property
    def is_failing(self) -> bool:
        """Whether the database has just turned moves down, and has taken none since."""
        return time.monotonic() < self._failing_until

    def commit(self, addition: Addition) -> asyncio.Future[bool]:
        """True once stored; False if another has written or is writing. If it raises, unknown."""
        stored: asyncio.Future[bool] = asyncio.get_running_loop().create_future()
        self._waiting.append((addition, stored))
        pacing.clicks.claim()
        self.wake()
        return stored

    async def between_batches(self, write: Callable[[], T]) -> T:
        """Make a frequent write of another kind. A batch waits for one of these at most."""
        if connection.vendor != "sqlite":
            return await background.database(write)
        # SQLite has one lock, and whoever finds it taken sleeps for longer than it is held.
        return await self.on_own_connection(write)

    async def on_own_connection(self, write: Callable[[], T]) -> T:
        async with self._turn:
            return await background.on_thread(self._thread, write, keep_connection=True)

    async def step(self) -> bool:
        if batch := self._waiting[:MAX_GAMES_PER_BATCH]:
            del self._waiting[:MAX_GAMES_PER_BATCH]
            await self._write(batch)
        return bool(self._waiting)

    def when_idle(self) -> None:
        # Behind the tables that the last batch has woken, which send its answers.
        asyncio.get_running_loop().call_soon(self._release_if_idle)

    def _release_if_idle(self) -> None:
        if not self.is_busy:
            pacing.clicks.release()

    async def _write(self, batch: list[Waiting]) -> None:
        # A game that is locked waits by itself, or every other game would wait with it.
        append = partial(movelog.append, [addition for addition, _ in batch], skip_locked=True)
        began = time.perf_counter()
        try:
            accepted = await background.on_thread(self._thread, append, keep_connection=True)
        except Exception as error:
            metrics.COMMIT_FAILURES.inc()
            if background.is_outage(error):
                self._failing_until = time.monotonic() + FAILING_SECONDS
            if len(batch) == 1 or isinstance(error, OperationalError | InterfaceError):
                for _, stored in batch:
                    stored.set_exception(error)
            else:  # One game's fault must not sink the others.
                for waiting in batch:
                    await self._write([waiting])
        else:
            moves = sum(len(added.moves) for added, _ in batch if added.game_id in accepted)
            if moves:
                self._failing_until = 0
            metrics.record_commit(moves=moves, seconds=time.perf_counter() - began)
            for addition, stored in batch:
                stored.set_result(addition.game_id in accepted)


writer = Writer()

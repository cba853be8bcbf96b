"""Carries news between this process and the others, and subscribes to what it follows."""

import asyncio
import logging
from collections import deque
from collections.abc import Sequence
from contextlib import suppress

from django.db import Error as DatabaseError
from django.db import connection

from games.news import delivery, following, links, peers, solitude
from games.news.events import Event, Followed, Key

logger = logging.getLogger(__name__)

# Events in one round trip. Reading its answer holds the event loop for a few ms.
BATCH = 250
# Redis answers for each key apart, and after a break thousands may be followed at once.
KEYS_PER_BATCH = 40
MAX_WAITING_EVENTS = 100_000
_RETRY_SECONDS = 1
_RENAME_SECONDS = 2

link: links.Link | None = None
"""While there is one that answers."""


async def carry() -> None:
    """Deliver news on this event loop, for as long as it runs."""
    courier = Courier() if links.has_peers() else None
    delivery.deliver_on_this_loop(courier.take if courier else None)
    if courier:
        await courier.run()


class Courier:
    def __init__(self) -> None:
        self._outbox: deque[Event] = deque(maxlen=MAX_WAITING_EVENTS)
        self._unsettled: set[Key] = set()
        """Keys that have been followed or unfollowed since the link was last told."""
        self._has_work = asyncio.Event()

    def take(self, events: Sequence[Event]) -> None:
        self._outbox.extend(solitude.worth_offering(events))
        if self._outbox:
            self._has_work.set()

    async def run(self) -> None:
        group = await _group_other_than("")
        while True:
            try:
                group = await self._stay_in(group)
            except* Exception as errors:
                logger.warning(
                    "Cannot hear news from Redis, so changes are polled for; trying again: %r",
                    errors.exceptions[0],
                )
                self._outbox.clear()
                await asyncio.sleep(_RETRY_SECONDS)

    async def _stay_in(self, group: str) -> str:
        """Until its name changes, as when the database's server restarts. Returns the new name."""
        global link
        opened = links.link_to(group)
        try:
            await opened.start_hearing()
            with following.reported_to(self._note):
                async with asyncio.TaskGroup() as tasks:
                    jobs = tasks.create_task(_hear(opened)), tasks.create_task(self._work(opened))
                    group = await _group_other_than(group)
                    for job in jobs:
                        job.cancel()
            return group
        finally:
            link = None
            self._unsettled.clear()
            solitude.forget_all()
            with suppress(Exception):
                await opened.close()

    def _note(self, key: Key) -> None:
        self._unsettled.add(key)
        self._has_work.set()

    async def _work(self, opened: links.Link) -> None:
        """Whatever gathers during one round trip goes in the next."""
        while not _is_cancelled():
            await self._has_work.wait()
            if events := [self._outbox.popleft() for _ in range(min(BATCH, len(self._outbox)))]:
                with solitude.finding() as alone:
                    alone |= await opened.publish(events) & opened.keys
            if self._unsettled:
                await self._settle(opened)
            if not (self._outbox or self._unsettled):
                self._has_work.clear()

    async def _settle(self, opened: links.Link) -> None:
        global link
        keys = {self._unsettled.pop() for _ in range(min(KEYS_PER_BATCH, len(self._unsettled)))}
        wanted = set(filter(following.is_followed, keys))
        add, drop = wanted - opened.keys, (keys - wanted) & opened.keys
        solitude.forget(drop)
        if add or drop:
            await opened.change(add=add, drop=drop)
            link = opened
        if add:
            solitude.announce(add)
            delivery.send_here(Followed(list(add)))


async def _hear(opened: links.Link) -> None:
    while not _is_cancelled():
        if message := await opened.receive():
            delivery.receive(message)


def _is_cancelled() -> bool:
    # The Redis client uses `wait_for`, which on Python 3.11 can swallow a cancellation.
    task = asyncio.current_task()
    return bool(task and task.cancelling())


async def _group_other_than(known: str) -> str:
    def ask() -> str:
        try:
            return peers.group_name()
        except (DatabaseError, OSError):  # Whoever needs the database reports its outage.
            return known
        finally:
            connection.close()

    while True:
        if (name := await asyncio.to_thread(ask)) != known:
            return name
        await asyncio.sleep(_RENAME_SECONDS)

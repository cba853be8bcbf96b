"""Carries news between this process and the others, through one Redis subscription."""

import asyncio
import logging
from collections import deque
from collections.abc import Sequence
from itertools import chain
from typing import Any

from channels.layers import get_channel_layer
from django.db import Error as DatabaseError
from django.db import connection

from games.news import delivery, peers
from games.news.events import Event
from games.runtime.drain import Drain

logger = logging.getLogger(__name__)

_RETRY_SECONDS = 1
_RENAME_SECONDS = 2


async def carry() -> None:
    """Deliver news on this event loop, for as long as it runs."""
    layer = get_channel_layer()
    courier = Courier(layer) if layer else None
    delivery.deliver_on_this_loop(courier.take if courier else None)
    if courier:
        await courier.listen()


class Courier(Drain):
    def __init__(self, layer: Any) -> None:
        super().__init__()
        self._layer = layer
        self._group = ""
        # While Redis is away the oldest news is shed.
        self._outbox: deque[Sequence[Event]] = deque(maxlen=10_000)

    def take(self, events: Sequence[Event]) -> None:
        self._outbox.append(events)
        self.wake()

    async def step(self) -> bool:
        """Send whatever gathered during the last send as one message."""
        if self._group and self._outbox:
            events = list(chain.from_iterable(self._outbox))
            self._outbox.clear()
            if not await peers.publish(self._layer, self._group, events):
                await asyncio.sleep(_RETRY_SECONDS)
        return False

    async def listen(self) -> None:
        self._group = await _group_other_than("")
        self.wake()
        while True:
            try:
                channel = await self._layer.new_channel()
                # Once subscribed, the Redis client reconnects and subscribes again by itself.
                async with asyncio.TaskGroup() as tasks:
                    tasks.create_task(self._stay_in_group(channel))
                    tasks.create_task(self._hear(channel))
            except* Exception as errors:
                cause = errors.exceptions[0]
                logger.warning("Cannot hear news from Redis; trying again: %s", cause)
                await self._layer.flush()
                await asyncio.sleep(_RETRY_SECONDS)

    async def _stay_in_group(self, channel: str) -> None:
        """Its name changes when the database's server restarts, or another takes over."""
        while True:
            await self._layer.group_add(joined := self._group, channel)
            self._group = await _group_other_than(joined)
            await self._layer.group_discard(joined, channel)

    async def _hear(self, channel: str) -> None:
        while True:
            delivery.receive(await self._layer.receive(channel))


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

"""A Pub/Sub channel for each key, on the channel layer's server and in its encoding.

The layer's own groups would cost a round trip for each key and each message, and do not say when a
subscription has begun.
"""

import asyncio
import logging
import time
from collections.abc import Collection, Iterable, Mapping, Sequence
from itertools import groupby
from operator import attrgetter
from typing import Any

from channels_redis.utils import create_pool, decode_hosts
from redis.asyncio import Redis

from games.news import peers
from games.news.events import EVERYTHING, SITE, Event, Key
from games.news.links import Link

logger = logging.getLogger(__name__)

ANSWER_SECONDS = 5
COUNT_LAPSE_SECONDS = 15


class RedisLink(Link):
    keeps_counts = True

    def __init__(self, layer: Any, group: str, config: dict[str, Any]) -> None:
        super().__init__(layer, group)
        self._prefix = f"{config.get('prefix', 'asgi')}:{group}:"
        self._redis = Redis.from_pool(create_pool(decode_hosts(config.get("hosts"))[0]))
        self._pubsub = self._redis.pubsub()
        self._ponged = asyncio.Event()

    async def start_hearing(self) -> None:
        # With no subscription at all, the client would read answers that `receive` waits for.
        await self._pubsub.subscribe(self._channel(SITE))

    async def receive(self) -> peers.Message | None:
        # The client pings a quiet connection only between two waits.
        heard = await self._pubsub.get_message(timeout=ANSWER_SECONDS)
        kind = heard["type"] if heard else None
        if kind == "pong":
            self._ponged.set()
        elif heard and kind == ("pmessage" if EVERYTHING in self.keys else "message"):
            message: peers.Message = self._layer.deserialize(heard["data"])
            return message
        return None

    async def publish(self, events: Sequence[Event]) -> set[Key]:
        """In order, in one pipeline, and only what another process follows."""
        keys = {event.key for event in events}
        wanted = await self._followed_elsewhere(keys)
        pipeline = self._redis.pipeline(transaction=False)
        for key, run in groupby((e for e in events if e.key in wanted), attrgetter("key")):
            try:
                pipeline.publish(self._channel(key), self._layer.serialize(peers.message_of(run)))
            except (TypeError, ValueError, OverflowError):
                logger.exception("Dropped news of %s that is not plain data", key)
        await pipeline.execute()
        return keys - wanted

    async def change(self, *, add: Collection[Key], drop: Collection[Key]) -> None:
        if EVERYTHING in add:
            await self._pubsub.psubscribe(f"{self._prefix}*")
        if EVERYTHING in drop:
            await self._pubsub.punsubscribe()
        if add:
            await self._pubsub.subscribe(*map(self._channel, add))
        if drop:
            await self._pubsub.unsubscribe(*map(self._channel, drop))
        # Redis answers in order, so by the pong it has done all of the above.
        self._ponged.clear()
        await self._pubsub.ping()
        async with asyncio.timeout(ANSWER_SECONDS):
            await self._ponged.wait()
        await super().change(add=add, drop=drop)

    async def post_counts(self, counts: Mapping[int, int]) -> None:
        """A game has a hash with a field for each process: its count, and when that lapses."""
        lapses_at = int(time.time()) + COUNT_LAPSE_SECONDS
        pipeline = self._redis.pipeline(transaction=False)
        for game_id, count in counts.items():
            name = self._hash(game_id)
            if count:
                pipeline.hset(name, peers.PROCESS_ID, f"{count} {lapses_at}")
                pipeline.expire(name, COUNT_LAPSE_SECONDS)
            else:
                pipeline.hdel(name, peers.PROCESS_ID)
        await pipeline.execute()

    async def counts_elsewhere(self, game_ids: Sequence[int]) -> dict[int, int]:
        pipeline = self._redis.pipeline(transaction=False)
        for game_id in game_ids:
            pipeline.hgetall(self._hash(game_id))
        own = peers.PROCESS_ID.encode()
        return {
            game_id: _total(value for process, value in fields.items() if process != own)
            for game_id, fields in zip(game_ids, await pipeline.execute(), strict=True)
        }

    async def close(self) -> None:
        try:
            await self._pubsub.aclose()
        finally:
            await self._redis.aclose()

    async def _followed_elsewhere(self, keys: set[Key]) -> set[Key]:
        """Most games are open in one process, which would only hear its own moves come back.

        Whoever subscribes after this question catches up from the database.
        """
        asked = list(keys)
        pipeline = self._redis.pipeline(transaction=False)
        pipeline.pubsub_numpat()
        pipeline.pubsub_numsub(*map(self._channel, asked))
        patterns, counts = await pipeline.execute()
        if patterns:  # Somebody may be following everything.
            return keys
        return {key for key, (_, n) in zip(asked, counts, strict=True) if n > (key in self.keys)}

    def _channel(self, key: Key) -> str:
        return f"{self._prefix}{key.kind}:{key.id}"

    def _hash(self, game_id: int) -> str:
        return f"{self._prefix}watchers:{game_id}"


def _total(values: Iterable[bytes]) -> int:
    pairs = (map(int, value.split()) for value in values)
    return sum(count for count, lapses_at in pairs if lapses_at > time.time())

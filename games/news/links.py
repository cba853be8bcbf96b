"""A process's connection to the others. One that fails is closed, and another is made."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Mapping, Sequence
from typing import Any

from channels.layers import get_channel_layer
from django.conf import settings

from games.news import peers
from games.news.events import Event, Key


class Link(ABC):
    """`publish` and `change` must take turns. `receive` must go on meanwhile."""

    keeps_counts = False

    def __init__(self, layer: Any, group: str) -> None:
        self._layer, self._group = layer, group
        self.keys: set[Key] = set()
        """Those whose news is sure to arrive."""

    @abstractmethod
    async def start_hearing(self) -> None: ...

    @abstractmethod
    async def receive(self) -> peers.Message | None:
        """Wait for the next message. None is for anything else that happens."""

    @abstractmethod
    async def publish(self, events: Sequence[Event]) -> set[Key]:
        """Returns those of their keys that no other process was following."""

    async def change(self, *, add: Collection[Key], drop: Collection[Key]) -> None:
        """Returns once it has taken effect."""
        self.keys.update(add)
        self.keys.difference_update(drop)

    async def post_counts(self, counts: Mapping[int, int]) -> None:  # noqa: B027 - see `keeps_counts`
        """Leave this process's count of each game's spectators where the others can find it."""

    async def counts_elsewhere(self, game_ids: Sequence[int]) -> dict[int, int]:
        """For each game, the sum of what the other processes have posted of late."""
        return {}

    @abstractmethod
    async def close(self) -> None: ...


class GroupLink(Link):
    """For a channel layer of another kind: one group, in which every process hears everything."""

    _channel = ""

    async def start_hearing(self) -> None:
        self._channel = await self._layer.new_channel()
        await self._layer.group_add(self._group, self._channel)

    async def receive(self) -> peers.Message | None:
        message: peers.Message = await self._layer.receive(self._channel)
        return message

    async def publish(self, events: Sequence[Event]) -> set[Key]:
        await self._layer.group_send(self._group, peers.message_of(events))
        return set()

    async def close(self) -> None:
        if self._channel:
            await self._layer.group_discard(self._group, self._channel)


def has_peers() -> bool:
    return get_channel_layer() is not None


def link_to(group: str) -> Link:
    """It connects when it is first used."""
    layer = get_channel_layer()
    if any(kind.__module__.startswith("channels_redis.") for kind in type(layer).__mro__):
        from games.news.redis_link import RedisLink  # Only a site with Redis pays for its client.

        chosen: dict[str, Any] = settings.CHANNEL_LAYERS["default"]
        return RedisLink(layer, group, chosen.get("CONFIG", {}))
    return GroupLink(layer, group)

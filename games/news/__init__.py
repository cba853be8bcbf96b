"""Tells every process that something has changed.

News is a hint and may be lost: the database holds the truth, and listeners also poll it. A
payload is plain data (it crosses Redis), and never holds a layout.
"""

import asyncio
import logging
import uuid
from collections import defaultdict, deque
from collections.abc import Callable
from contextvars import Context
from typing import Any, TypeAlias, TypeVar

from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer
from django.db import Error as DatabaseError
from django.db import connection, transaction

from games.news import database_identity

logger = logging.getLogger(__name__)

Listener = TypeVar("Listener", bound=Callable[[Any], None])
Item: TypeAlias = tuple[str, Any]

PROCESS_ID = uuid.uuid4().hex
_RETRY_SECONDS = 1
_RENAME_SECONDS = 2

_listeners: defaultdict[str, list[Callable[[Any], None]]] = defaultdict(list)
# While Redis is away the oldest news is shed.
_outbox: deque[Item] = deque(maxlen=10_000)
_outbox_filled = asyncio.Event()
_loop: asyncio.AbstractEventLoop | None = None
_has_peers = False
_group = ""


def listener(topic: str) -> Callable[[Listener], Listener]:
    """Register a function to be called, on the event loop, with each payload of `topic`."""

    def register(function: Listener) -> Listener:
        _listeners[topic].append(function)
        return function

    return register


def announce(topic: str, payload: Any) -> None:
    """From synchronous code: publish once the current transaction has committed."""
    transaction.on_commit(lambda: _publish_from_thread(topic, payload))


def publish(topic: str, payload: Any) -> None:
    """From the event loop: tell this process and the others."""
    _deliver(topic, payload)
    tell_peers(topic, payload)


def tell_peers(topic: str, payload: Any) -> None:
    """From the event loop: tell only the other processes."""
    if _has_peers:
        _outbox.append((topic, payload))
        _outbox_filled.set()


async def carry() -> None:
    """Make this event loop the process's post office, for as long as it runs."""
    global _loop, _has_peers, _group
    _loop = asyncio.get_running_loop()
    if layer := get_channel_layer():
        _has_peers = True
        _group = await _group_other_than("")
        await asyncio.gather(_send_forever(layer), _receive_forever(layer))


def _group_name() -> str:
    """That of the database: Pub/Sub reaches every site on a Redis, whatever number each uses."""
    return f"news.{database_identity.fingerprint()}"


async def _group_other_than(known: str) -> str:
    def ask() -> str:
        try:
            return _group_name()
        except (DatabaseError, OSError):  # Whoever needs the database reports its outage.
            return known
        finally:
            connection.close()

    while True:
        if (name := await asyncio.to_thread(ask)) != known:
            return name
        await asyncio.sleep(_RENAME_SECONDS)


def _deliver(topic: str, payload: Any) -> None:
    for function in _listeners[topic]:
        try:
            function(payload)
        except Exception:
            logger.exception("A listener for %s news failed", topic)


def _publish_from_thread(topic: str, payload: Any) -> None:
    if _loop is not None:
        _loop.call_soon_threadsafe(publish, topic, payload, context=Context())
    elif layer := get_channel_layer():  # a management command
        async_to_sync(_send)(layer, _group_name(), [(topic, payload)])


async def _send(layer: Any, group: str, items: list[Item]) -> bool:
    try:
        await layer.group_send(group, {"type": "news", "from": PROCESS_ID, "items": items})
    except Exception as error:
        logger.warning("Redis took no news, so other processes will poll for it: %s", error)
        return False
    return True


async def _send_forever(layer: Any) -> None:
    """Send whatever gathered during the last send as one message."""
    while True:
        await _outbox_filled.wait()
        _outbox_filled.clear()
        items = list(_outbox)
        _outbox.clear()
        if not await _send(layer, _group, items):
            await asyncio.sleep(_RETRY_SECONDS)


async def _receive_forever(layer: Any) -> None:
    while True:
        try:
            channel = await layer.new_channel()
            # Once subscribed, the Redis client reconnects and subscribes again by itself.
            async with asyncio.TaskGroup() as tasks:
                tasks.create_task(_stay_in_group(layer, channel))
                tasks.create_task(_hear(layer, channel))
        except* Exception as errors:
            logger.warning("Cannot hear news from Redis; trying again: %s", errors.exceptions[0])
            await layer.flush()
            await asyncio.sleep(_RETRY_SECONDS)


async def _stay_in_group(layer: Any, channel: str) -> None:
    """Its name changes when the database's server restarts, or another takes over."""
    global _group
    while True:
        await layer.group_add(joined := _group, channel)
        _group = await _group_other_than(joined)
        await layer.group_discard(joined, channel)


async def _hear(layer: Any, channel: str) -> None:
    while True:
        message = await layer.receive(channel)
        if message["from"] != PROCESS_ID:
            for topic, payload in message["items"]:
                _deliver(topic, payload)

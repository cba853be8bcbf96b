"""Hands events to this process's listeners, and to whoever carries them to the others."""

import asyncio
import logging
from collections.abc import Callable, Sequence
from contextvars import Context
from functools import partial
from typing import Any, TypeAlias, TypeVar

from asgiref.sync import async_to_sync
from django.db import transaction

from games.news import links, peers
from games.news.events import Event

logger = logging.getLogger(__name__)

E = TypeVar("E", bound=Event)
Courier: TypeAlias = Callable[[Sequence[Event]], None]

_listeners: dict[type[Event], list[Callable[[Any], None]]] = {}
_kinds_by_name: dict[str, type[Event]] = {}
_loop: asyncio.AbstractEventLoop | None = None
_courier: Courier | None = None


def listen(kind: type[E], listener: Callable[[E], None]) -> None:
    """Have a function called, on the event loop, with each event of this kind.

    From other processes come only those whose key this one follows.
    """
    _listeners.setdefault(kind, []).append(listener)
    _kinds_by_name[kind.__name__] = kind


def deliver_on_this_loop(courier: Courier | None) -> None:
    """For a serving process. Without Redis it has no peers, and so no courier."""
    global _loop, _courier
    _loop, _courier = asyncio.get_running_loop(), courier


def loop_of_another_thread() -> asyncio.AbstractEventLoop | None:
    """The loop that delivers news, unless the caller is on a loop and so must not wait for it."""
    try:
        asyncio.get_running_loop()
    except RuntimeError:
        return _loop
    return None


def send_on_commit(*events: Event) -> None:
    """From synchronous code: send once the current transaction has committed."""
    if events:
        transaction.on_commit(partial(_send_from_thread, events))


def send(*events: Event) -> None:
    """From the event loop: tell this process and the others."""
    send_here(*events)
    send_to_peers(*events)


def send_here(*events: Event) -> None:
    """From the event loop: tell only this process."""
    for event in events:
        for listener in _listeners.get(type(event), ()):
            try:
                listener(event)
            except Exception:
                logger.exception("A listener for %s of %s failed", type(event).__name__, event.key)


def send_to_peers(*events: Event) -> None:
    """From the event loop: tell only the other processes."""
    if _courier:
        _courier(events)


def receive(message: peers.Message) -> None:
    """Take what `peers.message_of` made. A kind that nobody here listens for is dropped."""
    if message["from"] != peers.PROCESS_ID:
        for name, fields in message["items"]:
            if kind := _kinds_by_name.get(name):
                try:
                    send_here(kind(*fields))
                except TypeError:
                    logger.warning("Dropped %s news from another version of the site.", name)


def _send_from_thread(events: Sequence[Event]) -> None:
    if _loop is not None:
        _loop.call_soon_threadsafe(send, *events, context=Context())
    elif links.has_peers():  # a management command
        async_to_sync(_publish_once)(peers.group_name(), events)


async def _publish_once(group: str, events: Sequence[Event]) -> None:
    try:
        link = links.link_to(group)
        try:
            await link.publish(events)
        finally:
            await link.close()
    except Exception as error:
        logger.warning("Redis took no news, so other processes will poll for it: %s", error)

"""Sends a download at the pace of its reader, who meanwhile holds no thread and no connection."""

import asyncio
import logging
from collections.abc import Mapping
from contextvars import ContextVar
from typing import IO, Any, Protocol

from asgiref.sync import sync_to_async
from django.core.handlers.asgi import ASGIHandler
from django.db import close_old_connections
from django.http import HttpResponseBase

from games.common.downloads import Download
from games.errors import Refusal
from games.runtime import background

logger = logging.getLogger(__name__)

READER = "minesweeper.reader"
"""The extension of an HTTP scope under which our server offers its `Reader`."""
STALLED_SECONDS = 120

_put_off: ContextVar[list[Download]] = ContextVar("put_off")
_reader: ContextVar["Reader | None"] = ContextVar("reader")


class Reader(Protocol):
    def take_large_body(self) -> IO[bytes] | None:
        """The request's body, if it went to disk. ASGI's messages then have none."""

    async def has_caught_up(self) -> None:
        """Returns once little enough of what was sent is still waiting to be read."""

    def cut_off(self) -> None:
        """Drop the connection, so that what was sent cannot pass for the whole."""


class Pages(ASGIHandler):
    """Django keeps a request's thread and database connection until its response is sent."""

    async def __call__(self, scope: dict[str, Any], receive: Any, send: Any) -> None:
        downloads: list[Download] = []
        reader = scope.get("extensions", {}).get(READER, {}).get("reader")
        _put_off.set(downloads)
        _reader.set(reader)
        await super().__call__(scope, receive, send)
        if not downloads:
            return
        sending = asyncio.create_task(self._stream(downloads[0], send, reader))
        leaving = asyncio.create_task(receive())
        try:
            await asyncio.wait([sending, leaving], return_when=asyncio.FIRST_COMPLETED)
        finally:
            sending.cancel()
            leaving.cancel()
        if sending.done():
            sending.result()

    async def handle(self, *arguments: Any) -> None:
        try:
            await super().handle(*arguments)
        except asyncio.CancelledError:
            # Daphne gives up on a view 10 s after its visitor has left. The view runs on, and
            # Django's own clean-up is cancelled, so the pool would be a connection short for good.
            await asyncio.shield(sync_to_async(close_old_connections)())
            raise

    async def read_body(self, receive: Any) -> IO[bytes]:
        sent, reader = await super().read_body(receive), _reader.get(None)
        if large := reader and reader.take_large_body():
            sent.close()
            large.seek(0)
            return large
        return sent

    async def send_response(self, response: HttpResponseBase, send: Any) -> None:
        if isinstance(response, Download):
            _put_off.get().append(response)
        else:
            await super().send_response(response, send)

    async def _stream(self, download: Download, send: Any, reader: Reader | None) -> None:
        if reader is None:  # Another server, such as `runserver`'s.
            await super().send_response(download, send)
            return

        async def send_and_wait(message: Mapping[str, Any]) -> None:
            await send(message)
            if message.get("more_body"):
                await asyncio.wait_for(reader.has_caught_up(), STALLED_SECONDS)

        try:
            await super().send_response(download, send_and_wait)
        except (TimeoutError, Refusal) as reason:
            logger.info("A download was cut off. %s", str(reason) or "It was not being read.")
            reader.cut_off()
        except Exception as error:
            background.log_failure("A download", error)
            reader.cut_off()

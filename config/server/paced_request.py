"""A request that knows whether its client keeps up. Daphne's own buffers whatever is sent."""

import asyncio
from typing import IO

from daphne.http_protocol import WebRequest


class PacedRequest(WebRequest):
    """The `Reader` of `streaming.py`. Twisted pauses it, a producer, while its buffer is full."""

    _has_room: asyncio.Event | None = None
    large_body: IO[bytes] | None = None

    def take_large_body(self) -> IO[bytes] | None:
        body, self.large_body = self.large_body, None
        return body

    async def has_caught_up(self) -> None:
        if self._has_room is None:
            self._has_room = asyncio.Event()
            self._has_room.set()
            if self.channel:
                self.registerProducer(self, streaming=True)
        await self._has_room.wait()

    def cut_off(self) -> None:
        if self.channel:
            self.channel.transport.abortConnection()

    def pauseProducing(self) -> None:  # noqa: N802
        assert self._has_room
        self._has_room.clear()

    def resumeProducing(self) -> None:  # noqa: N802
        assert self._has_room
        self._has_room.set()

    def stopProducing(self) -> None:  # noqa: N802
        """The application hears of it as a disconnection."""

    def finish(self) -> None:
        if self.producer:
            self.unregisterProducer()
        super().finish()

    def handle_exception(self, exception: BaseException) -> None:
        if self._response_started:  # Daphne would begin a second response, and fail.
            self.cut_off()
        else:
            super().handle_exception(exception)

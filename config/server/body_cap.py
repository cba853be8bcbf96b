"""Refuses an oversized request as it arrives. Daphne would first store all of it."""

import asyncio
import json
from typing import Any

from daphne.http_protocol import HTTPFactory
from django.conf import settings

from config.server.paced_request import PacedRequest
from games.api.guards import too_large_message
from games.core.shapes import ErrorBody

# Closing on a client that is still sending would reset the connection, refusal and all.
_LINGER_SECONDS = 5


class CappedRequest(PacedRequest):
    _received = 0
    _refused = False

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        # Django parses forms, on a thread. Twisted would do it too, on the event loop.
        super().__init__(*args, parsePOSTFormSubmission=False, **kwargs)

    def gotLength(self, length: int | None) -> None:  # noqa: N802
        super().gotLength(0)  # Whatever is admitted is small enough to stay in memory.
        if (length or 0) > settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            self.requestHeaders.removeHeader(b"Expect")
            self._refuse()

    def handleContentChunk(self, data: bytes) -> None:  # noqa: N802
        if self._refused:
            return
        self._received += len(data)
        if self._received > settings.DATA_UPLOAD_MAX_MEMORY_SIZE:
            self._refuse()
        else:
            super().handleContentChunk(data)

    def requestReceived(self, command: bytes, path: bytes, version: bytes) -> None:  # noqa: N802
        if not self._refused:
            super().requestReceived(command, path, version)

    def _refuse(self) -> None:
        self._refused = True
        body = json.dumps(ErrorBody(code="too_large", message=too_large_message())).encode()
        self.transport.write(
            b"HTTP/1.1 413 Content Too Large\r\n"
            b"Content-Type: application/json\r\n"
            b"Content-Length: %d\r\n"
            b"Connection: close\r\n\r\n%b" % (len(body), body)
        )
        asyncio.get_running_loop().call_later(_LINGER_SECONDS, self.transport.abortConnection)


class CappedFactory(HTTPFactory):
    def buildProtocol(self, addr: Any) -> Any:  # noqa: N802
        protocol = super().buildProtocol(addr)
        protocol.requestFactory = CappedRequest
        return protocol

"""Daphne, with bounds on what one connection can make the process hold."""

import asyncio
import gc
import socket
import sys
from collections.abc import Callable
from functools import lru_cache
from typing import Any, ClassVar

from autobahn.websocket.protocol import PreparedMessage
from daphne.server import Server
from daphne.ws_protocol import WebSocketProtocol
from django.db import connection
from twisted import internet
from twisted.internet.defer import Deferred

from config.server import short_frames
from config.server.acceptor import Acceptor
from config.server.body_cap import CappedFactory
from config.server.gateway import Application
from config.server.paced_request import PacedRequest
from config.server.spare_reading import SpareReading
from config.server.streaming import READER
from games.runtime import background, spare_time, startup
from games.runtime.sockets import READ_IN_SPARE_TIME, RECONNECT, SEND_TEXTS

# Autobahn holds outgoing messages to this too, and the largest snapshot is about 100 kB.
MAX_FRAME_BYTES = 256 * 1024
MAX_UNREAD_FRAMES = 32
MAX_UNSENT_BYTES = 1024 * 1024
_RESUME_CHECK_SECONDS = 0.02
# A few frames at each turn of the event loop, so that one socket's burst delays no other.
_READ_BYTES = 512
_FAREWELL_SECONDS = 0.2
_TIMEOUT_CHECK_SECONDS = 2
_SOCKET_EXTENSIONS: dict[str, dict[str, Any]] = {SEND_TEXTS: {}, READ_IN_SPARE_TIME: {}}

# Importing Daphne has installed it. Its methods come from interfaces that mypy misreads.
reactor: Any = internet.reactor


class BoundedWebSocket(WebSocketProtocol):
    """Daphne itself queues without limit in both directions."""

    CONFIG_ATTRS: ClassVar[list[str]]
    _paused = False

    @classmethod
    def take_options_from(cls, factory: Any) -> None:
        """Once. Autobahn would copy them to each connection, and lay them out for its debug log."""
        for name in cls.CONFIG_ATTRS:
            option = getattr(cls, name, getattr(factory, name))
            setattr(cls, name, staticmethod(option) if callable(option) else option)
        cls.CONFIG_ATTRS = []

    def connectionMade(self) -> None:  # noqa: N802
        super().connectionMade()
        self.transport.bufferSize = _READ_BYTES

    def onMessage(self, payload: bytes, isBinary: bool) -> None:  # noqa: N802, N803
        super().onMessage(payload, isBinary)
        if not self._paused:
            self._read_only_what_is_consumed()

    def handle_reply(self, message: dict[str, Any]) -> None:
        if message.get("type") == READ_IN_SPARE_TIME:
            self.server.spare_reading.take(self.transport)
        elif message.get("type") != SEND_TEXTS:
            super().handle_reply(message)
        elif self._has_room():
            self.sendData(_framed(message["texts"]))

    def serverSend(self, content: str | bytes, binary: bool = False) -> None:  # noqa: N802
        if not self._has_room():
            return
        if isinstance(content, str) and (frame := short_frames.frame_of(content.encode())):
            self.sendData(frame)
        else:
            super().serverSend(content, binary)

    def dataReceived(self, data: bytes) -> None:  # noqa: N802
        if self._awaits_a_message() and (text := short_frames.text_in(data)):
            self.onMessage(text, False)
        else:  # Autobahn's own colours a line for the debug log first, whether or not that is on.
            self._dataReceived(data)

    def sendData(self, data: bytes, *args: Any, **kwargs: Any) -> None:  # noqa: N802
        """Write at once. Twisted would first go round the event loop to ask whether it may."""
        if self.state == self.STATE_OPEN and not self._unsent_bytes():
            written = self.transport.writeSomeData(data)
            if isinstance(written, int):  # Or else the failure, which Twisted will meet again.
                data = data[written:]
        if data:
            super().sendData(data, *args, **kwargs)

    def _awaits_a_message(self) -> bool:
        """And nothing else: not the rest of one, nor a sign of life after a ping."""
        return self.state == self.STATE_OPEN and not (
            self.data or self.current_frame or self.inside_message or self.autoPingTimeoutCall
        )

    def _has_room(self) -> bool:
        """For another message. A client that has stopped reading is dropped."""
        if self.state != self.STATE_OPEN:  # The client has begun to close.
            return False
        if self._unsent_bytes() > MAX_UNSENT_BYTES:
            self.dropConnection(abort=True)
            return False
        return True

    def _unsent_bytes(self) -> int:
        # Twisted has no public measure of its write buffer.
        return int(self.transport._tempDataLen + len(self.transport.dataBuffer))

    def _read_only_what_is_consumed(self) -> None:
        """Stop reading while frames wait, so that TCP makes a flooder hold its own backlog."""
        behind = (
            self.state == self.STATE_OPEN and self.application_queue.qsize() > MAX_UNREAD_FRAMES
        )
        if behind:
            self.transport.pauseProducing()
            reactor.callLater(_RESUME_CHECK_SECONDS, self._read_only_what_is_consumed)
        elif self._paused:
            self.transport.resumeProducing()
        self._paused = behind


@lru_cache(maxsize=8)  # Most of a crowd is sent the same.
def _framed(texts: tuple[str, ...]) -> bytes:
    messages = (PreparedMessage(text.encode(), False, False, True) for text in texts)
    return b"".join(message.payloadHybi for message in messages)


class BoundedServer(Server):
    connections: dict[Any, dict[str, Any]]

    def __init__(
        self, application: Application, listener: socket.socket, on_ready: Callable[[], None]
    ) -> None:
        listener.setblocking(False)
        super().__init__(
            application,
            endpoints=[f"fd:fileno={listener.fileno()}"],
            ready_callable=self._get_ready,
            websocket_timeout=-1,  # By default every socket is closed after a day.
            websocket_max_frame_size=MAX_FRAME_BYTES,
            websocket_max_message_size=MAX_FRAME_BYTES,
        )
        # Daphne's `fd:` endpoint assumes IPv4, so the socket is adopted in `_get_ready`.
        self.endpoints: list[Any] = []
        self._listener, self._on_ready = listener, on_ready
        self.spare_reading = SpareReading(reactor)

    def _get_ready(self) -> None:
        self.ws_factory.protocol = BoundedWebSocket
        # Autobahn rounds this deadline down to a whole second, so its own 1 may expire at once.
        # The reset that follows can cost a client the error and the code that it was just sent.
        self.ws_factory.closeHandshakeTimeout = 4
        BoundedWebSocket.take_options_from(self.ws_factory)
        self.http_factory = CappedFactory(self)
        if connection.vendor == "sqlite":
            # Held for good: it is how `restore` knows of a server, and it keeps the WAL file.
            connection.ensure_connection()
        listener = self._listener
        Acceptor(reactor.adoptStreamPort(listener.fileno(), listener.family, self.http_factory))
        # A page being drawn on another thread would otherwise hold up a click for 5 ms a time.
        sys.setswitchinterval(0.0001)
        # What start-up has loaded stays for good, so collections need not walk it.
        gc.freeze()
        reactor.callLater(0, startup.start)
        reactor.callLater(0, self._on_ready)

    def create_application(self, protocol: Any, scope: dict[str, Any]) -> Any:
        if isinstance(protocol, BoundedWebSocket):
            scope["extensions"] = _SOCKET_EXTENSIONS
        elif isinstance(protocol, PacedRequest):
            scope["extensions"] = {READER: {"reader": protocol}}
        return super().create_application(protocol, scope)

    def application_checker(self) -> None:
        background.spawn(self._clear_away_the_ended())

    async def _clear_away_the_ended(self) -> None:
        """Daphne's own version would go through every connection in one go."""
        everyone, ended = self.connections, []
        for protocol in list(everyone):
            await spare_time.wait()
            application = everyone[protocol].get("application_instance")
            if "disconnected" in everyone[protocol] or (application and application.done()):
                ended.append(protocol)
        self.connections = {protocol: everyone.pop(protocol) for protocol in ended}
        try:
            super().application_checker()  # It also sets the time for the next check.
        finally:
            everyone.update(self.connections)
            self.connections = everyone

    def timeout_checker(self) -> None:
        background.spawn(self._check_timeouts())

    async def _check_timeouts(self) -> None:
        """Daphne's own version would ping a whole crowd in one go."""
        try:
            for protocol in list(self.connections):
                await spare_time.wait()
                if protocol in self.connections:
                    protocol.check_timeouts()
        finally:
            reactor.callLater(_TIMEOUT_CHECK_SECONDS, self.timeout_checker)

    def kill_all_applications(self) -> Deferred[None]:
        """Twisted waits for this before it stops."""
        return Deferred.fromFuture(asyncio.ensure_future(self._wind_down()))

    async def _wind_down(self) -> None:
        for protocol in list(self.connections):
            if isinstance(protocol, BoundedWebSocket) and protocol.state == protocol.STATE_OPEN:
                protocol.serverClose(RECONNECT)
        await asyncio.sleep(_FAREWELL_SECONDS)
        # Daphne's own version fails on a connection that has no application.
        found = (details.get("application_instance") for details in self.connections.values())
        applications = list(filter(None, found))
        for application in applications:
            application.cancel()
        await asyncio.gather(*applications, return_exceptions=True)

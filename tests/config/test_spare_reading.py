"""Real transports of Twisted's, on a reactor of the test's own."""

import asyncio
import socket
from contextlib import ExitStack

import pytest
from twisted.internet.asyncioreactor import AsyncioSelectorReactor
from twisted.internet.protocol import Factory, Protocol

from config.server.spare_reading import SpareReading
from games.pacing import RightOfWay
from games.runtime import spare_time


class Line(Protocol):
    def __init__(self):
        self.heard, self.is_lost = asyncio.Queue(), asyncio.Event()

    def dataReceived(self, data):  # noqa: N802
        self.heard.put_nowait(data)

    def connectionLost(self, reason):  # noqa: N802
        self.is_lost.set()

    async def next(self):
        return await asyncio.wait_for(self.heard.get(), 60)


class Lines:
    def __init__(self, stack):
        self.stack, self.reactor = stack, AsyncioSelectorReactor(asyncio.get_running_loop())
        self.reading = SpareReading(self.reactor)

    def open(self, *, is_spare=True):
        with socket.create_server(("127.0.0.1", 0)) as listener:
            client = self.stack.enter_context(socket.create_connection(listener.getsockname()))
            with listener.accept()[0] as accepted:
                factory = Factory.forProtocol(Line)
                transport = self.reactor.adoptStreamConnection(
                    accepted.fileno(), socket.AF_INET, factory
                )
        self.stack.callback(transport.socket.close)
        self.stack.callback(transport.stopReading)
        if is_spare:
            self.reading.take(transport)
        return client, transport.protocol


@pytest.fixture
async def lines(monkeypatch):
    monkeypatch.setattr(spare_time, "_slices", type(spare_time._slices)())
    with ExitStack() as stack:
        yield Lines(stack)


async def give_it_time():
    await asyncio.sleep(10 * SpareReading.rest_seconds)


async def test_a_spectator_is_not_read_while_a_click_waits_but_a_player_is(lines, monkeypatch):
    monkeypatch.setattr(spare_time, "clicks", clicks := RightOfWay())
    monkeypatch.setattr(spare_time, "PATIENCE_SECONDS", 3600)
    (watching, spectator), (playing, player) = lines.open(), lines.open(is_spare=False)
    clicks.claim()

    watching.send(b"ping")
    playing.send(b"click")
    assert await player.next() == b"click"
    await give_it_time()
    assert spectator.heard.empty()

    clicks.release()
    assert await spectator.next() == b"ping"


@pytest.mark.parametrize("is_paused_first", [True, False])
async def test_a_paused_socket_is_not_read_until_it_is_resumed(lines, is_paused_first):
    client, line = lines.open(is_spare=not is_paused_first)
    line.transport.pauseProducing()
    lines.reading.take(line.transport)

    client.send(b"ping")
    await give_it_time()
    assert line.heard.empty()

    line.transport.resumeProducing()
    assert await line.next() == b"ping"


@pytest.mark.parametrize("ending", ["by the client", "loseConnection", "abortConnection"])
async def test_a_socket_ends_as_any_other_and_the_next_is_read(lines, ending):
    client, line = lines.open()
    if ending == "by the client":
        client.close()
    else:
        getattr(line.transport, ending)()
    await asyncio.wait_for(line.is_lost.wait(), 60)

    client, line = lines.open()
    for word in b"one", b"two":
        client.send(word)
        assert await line.next() == word

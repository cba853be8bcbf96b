"""A crowd of sockets that watch and ping as pages do, in a process of its own: onlookers.py PORT.

It reads the seats as one line of JSON, opens them all at once, and says "seated" when each has had
its snapshot. Given a `seq` on the next line, it waits until all have reached it. It then prints,
for each diff, when the last of them read it, on the system's clock. A gap or an error fails it.
A seat may say that it `asks_for` cursors, and then getting none fails it too.
"""

import asyncio
import gc
import json
import os
import sys
import time
from collections.abc import Coroutine, Sequence
from typing import Any, cast

from websockets.client import ClientProtocol
from websockets.frames import Frame, Opcode
from websockets.uri import parse_uri

from config.server.workers import allow_many_sockets

PATIENCE_SECONDS = 90
PING_SECONDS = 2

_last_read: dict[int, float] = {}


class Onlooker(asyncio.Protocol):
    """Lighter than the library's own client, so that 5,000 keep up on a shared machine."""

    def __init__(self, port: int, seat: dict[str, str]) -> None:
        self.greeting: asyncio.Future[dict[str, Any]] = asyncio.get_running_loop().create_future()
        self.seq = -1
        self.faults: list[object] = []
        self.lacks_cursor = "asks_for" in seat
        self._seat = seat
        self._protocol = ClientProtocol(parse_uri(f"ws://127.0.0.1:{port}{seat['socket']}"))

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self.transport = cast(asyncio.Transport, transport)
        request = self._protocol.connect()
        request.headers["Cookie"] = self._seat["cookie"]
        self._protocol.send_request(request)
        self._flush()

    def data_received(self, data: bytes) -> None:
        self._protocol.receive_data(data)
        for event in self._protocol.events_received():
            if isinstance(event, Frame) and event.opcode is Opcode.TEXT:
                self._read(json.loads(bytes(event.data)))
        self._flush()

    def ask(self, kind: str) -> None:
        self._protocol.send_text(f'{{"type":"{kind}"}}'.encode())
        self._flush()

    def keep_pinging(self) -> None:
        if not self.faults:
            self.ask("ping")
            asyncio.get_running_loop().call_later(PING_SECONDS, self.keep_pinging)

    def connection_lost(self, error: Exception | None) -> None:
        self.faults.append("closed")
        if not self.greeting.done():
            self.greeting.set_exception(ConnectionError("Closed before its snapshot"))

    def _read(self, message: dict[str, Any]) -> None:
        if not self.greeting.done():
            self.greeting.set_result(message)
            self.seq = message.get("seq", -1)
        if message["type"] == "diff":
            self.seq += 1
            _last_read[self.seq] = time.monotonic()
        elif message["type"] == "cursor":
            self.lacks_cursor = False
        is_in_step = message.get("seq", self.seq) == self.seq
        is_for_us = message.get("you", self._seat["name"]) == self._seat["name"]
        if message["type"] == "error" or not (is_in_step and is_for_us):
            self.faults.append(message)

    def _flush(self) -> None:
        self.transport.writelines(filter(None, self._protocol.data_to_send()))


async def arrive(port: int, seat: dict[str, str]) -> Onlooker:
    loop = asyncio.get_running_loop()
    _, onlooker = await loop.create_connection(lambda: Onlooker(port, seat), "127.0.0.1", port)
    assert (await onlooker.greeting)["type"] == "snapshot", onlooker.faults
    return onlooker


async def arrive_together(
    arrivals: Sequence[Coroutine[Any, Any, Onlooker]], over_seconds: float = 0
) -> list[Onlooker]:
    """Started one by one, so that each sends its request as it connects, as browsers do."""
    began, started = time.monotonic(), []
    for number, arrival in enumerate(arrivals):
        await asyncio.sleep(began + over_seconds * number / len(arrivals) - time.monotonic())
        started.append(asyncio.create_task(arrival))
    return await asyncio.wait_for(asyncio.gather(*started), PATIENCE_SECONDS)


async def _watch(port: int, seat: dict[str, str]) -> Onlooker:
    onlooker = await arrive(port, seat)
    if "asks_for" in seat:
        onlooker.ask(seat["asks_for"])
    onlooker.keep_pinging()
    return onlooker


async def main(port: int) -> None:
    crowd = await arrive_together([_watch(port, seat) for seat in json.loads(sys.stdin.readline())])
    print("seated", flush=True)
    last_seq = int(await asyncio.to_thread(sys.stdin.readline))
    async with asyncio.timeout(PATIENCE_SECONDS):
        while any(each.seq < last_seq and not each.faults for each in crowd):  # noqa: ASYNC110
            await asyncio.sleep(0.05)
    faults = [each.faults for each in crowd if each.faults]
    assert not faults, f"{len(faults)} met a gap or an error, such as {faults[0][0]}"
    assert not any(each.lacks_cursor for each in crowd)
    print(json.dumps(list(_last_read.items())))


if __name__ == "__main__":
    allow_many_sockets()
    gc.disable()  # A pause here would be charged to the server.
    os.nice(19)  # Real spectators have machines of their own.
    asyncio.run(main(int(sys.argv[1])))

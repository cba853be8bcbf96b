"""Players who mind their own games, in a process of their own: stranger.py PORT SEATS.

They click on a schedule, answered or not, so a stall is charged to every click that falls in it.
When its input closes it prints when each click was sent and answered, on the system's clock.
"""

import asyncio
import gc
import json
import sys
import time
from itertools import count
from random import Random

from benchmarks.server.bots import open_socket

CLICKS_PER_SECOND = 200
SOCKETS = 10
HEALTH_SECONDS = 0.5
PATIENCE_SECONDS = 30


async def main(port: int, seats: list[dict[str, str]]) -> None:
    done = asyncio.Event()
    clicks: list[tuple[float, float]] = []
    async with asyncio.TaskGroup() as tasks:
        for seat in seats:
            tasks.create_task(_click(port, seat, done, clicks))
        tasks.create_task(_check_health(port, done))
        print("running", flush=True)
        await asyncio.to_thread(sys.stdin.read)
        done.set()
    print(json.dumps(clicks))


async def _click(
    port: int, seat: dict[str, str], done: asyncio.Event, clicks: list[tuple[float, float]]
) -> None:
    socket = await open_socket(port, seat["socket"], seat["cookie"])
    assert json.loads(await socket.recv())["type"] == "snapshot"
    sent: asyncio.Queue[float | None] = asyncio.Queue()

    async def send() -> None:
        random, due = Random(), time.monotonic()
        for number in count():
            due += random.uniform(0, 2 * SOCKETS / CLICKS_PER_SECOND)
            await asyncio.sleep(due - time.monotonic())
            if done.is_set():
                return sent.put_nowait(None)
            move = {"type": ("flag", "unflag")[number % 2], "row": 0, "col": 0, "id": str(number)}
            sent.put_nowait(time.monotonic())
            await socket.send(json.dumps(move))

    sending, number = asyncio.create_task(send()), 0
    while sent_at := await sent.get():
        async with asyncio.timeout(PATIENCE_SECONDS):
            answer = json.loads(await socket.recv())
        clicks.append((sent_at, time.monotonic()))
        expected = {"id": str(number), "seq": number + 1, "cells": [[0, 0, "F#"[number % 2]]]}
        assert expected.items() <= answer.items(), answer
        number += 1
    await sending
    await socket.close()


async def _check_health(port: int, done: asyncio.Event) -> None:
    while not done.is_set():
        reader, writer = await asyncio.open_connection("127.0.0.1", port)
        writer.write(b"GET /healthz HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n")
        answer = await reader.read()
        writer.close()
        assert answer.startswith(b"HTTP/1.1 200"), answer
        await asyncio.sleep(HEALTH_SECONDS)


if __name__ == "__main__":
    gc.disable()  # A pause here would be charged to the server.
    asyncio.run(main(int(sys.argv[1]), json.loads(sys.argv[2])))

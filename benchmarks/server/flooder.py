"""Floods the solver from a process of its own, until its input closes. Then it prints a tally.

Each line of work asks again as soon as it is answered or refused, as fast as its limits let it.
"""

import asyncio
import json
import sys
from collections import Counter
from collections.abc import AsyncIterator
from typing import Any, NamedTuple
from uuid import uuid4

import httpx
from websockets.asyncio.client import ClientConnection, connect

# Twelve rooms then stay within API_WRITES_PER_MINUTE, past which the solver is not asked at all.
SECONDS_BETWEEN_STARTS = 1.25


class Line(NamedTuple):
    work: str
    """`deals`, `hints` or `races`."""
    url: str
    headers: dict[str, str]


async def deals(line: Line) -> AsyncIterator[str]:
    async with connect(line.url, additional_headers=line.headers, proxy=None) as socket:
        while True:
            answer = await _ask(socket, type="reveal", row=20, col=20)
            yield answer.get("code", "dealt")
            if answer["type"] != "error":
                await _ask(socket, type="new")


async def hints(line: Line) -> AsyncIterator[str]:
    async with connect(line.url, additional_headers=line.headers, proxy=None) as socket:
        while True:
            yield (await _ask(socket, type="hint")).get("code", "hinted")


async def races(line: Line) -> AsyncIterator[str]:
    async with httpx.AsyncClient(
        headers=line.headers, trust_env=False, verify=False, timeout=60
    ) as http:
        while True:
            answer = await http.post(f"{line.url}/start")
            yield "started" if answer.is_success else answer.json()["code"]
            if answer.is_success:
                (await http.post(f"{line.url}/end")).raise_for_status()
            await asyncio.sleep(SECONDS_BETWEEN_STARTS)


async def _ask(socket: ClientConnection, **message: object) -> dict[str, Any]:
    move_id = uuid4().hex
    await socket.send(json.dumps({**message, "id": move_id}))
    while (answer := json.loads(await socket.recv())).get("id") != move_id:
        pass
    return answer


async def main(lines: list[Line]) -> None:
    tally = Counter[str]()

    async def keep_asking(line: Line) -> None:
        async for outcome in {"deals": deals, "hints": hints, "races": races}[line.work](line):
            tally[outcome] += 1

    async with asyncio.TaskGroup() as group:
        tasks = [group.create_task(keep_asking(line)) for line in lines]
        print("running", flush=True)
        await asyncio.to_thread(sys.stdin.read)
        for task in tasks:
            task.cancel()
    print(json.dumps(tally))


if __name__ == "__main__":
    asyncio.run(main([Line(*line) for line in json.loads(sys.argv[1])]))

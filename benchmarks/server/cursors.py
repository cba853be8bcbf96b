"""A player's clicks while their cursor goes to their spectators, to the same while it does not."""

import asyncio
import json
import sys
from asyncio.subprocess import PIPE
from collections.abc import AsyncIterator
from itertools import count, cycle
from random import Random
from statistics import median

from benchmarks.measurements import Ratio, percentile_99
from benchmarks.server import onlookers
from benchmarks.server.bots import Bot
from benchmarks.server.subjects import Subject, ours
from tests.support.server import ROOT

CROWDS = (1, 200, 5000)
# With and without take turns, so that whatever else the machine does falls on both.
TURNS = 10
CLICKS_PER_TURN = 20
CLICK_SECONDS = 1 / 3
POINT_SECONDS = 0.05
# For the last point to reach everybody.
SETTLE_SECONDS = 2


async def cursors() -> AsyncIterator[Ratio]:
    for size in CROWDS:
        with ours() as subject:
            moving, still = await _before(size, subject)
        name = f"click with a cursor for {size:,}, to none for as many"
        yield Ratio(f"Median {name}", median(moving), median(still), "ms", at_most=1.25)
        yield Ratio(f"99th percentile {name}", percentile_99(moving), percentile_99(still), "ms")


async def _before(size: int, subject: Subject) -> tuple[list[float], list[float]]:
    """Milliseconds for each click, with a moving cursor and without."""
    [seat] = subject.seed("players", 1)
    extra = {"socket": seat["socket"], "asks_for": "cursors"}
    seats = [each | extra for each in subject.seed("visitors", size)]
    command = [sys.executable, "-m", onlookers.__name__, str(subject.port)]
    async with subject.bots([seat]) as [bot]:
        them = await asyncio.create_subprocess_exec(*command, cwd=ROOT, stdin=PIPE, stdout=PIPE)
        assert them.stdin
        assert them.stdout
        try:
            them.stdin.write(f"{json.dumps(seats)}\n".encode())
            assert await them.stdout.readline() == b"seated\n"
            moving, still = [], []
            for _ in range(TURNS):
                await asyncio.sleep(SETTLE_SECONDS)
                still += await _click(bot)
                pointing = asyncio.create_task(_keep_pointing(bot))
                moving += await _click(bot)
                pointing.cancel()
                await bot.socket.send(json.dumps({"type": "cursor", "row": None, "col": None}))
            await them.communicate(f"{len(moving) + len(still)}\n".encode())
        finally:
            if them.returncode is None:
                them.kill()
    assert them.returncode == 0, "The crowd met a gap or an error, or was sent no cursor"
    return moving, still


async def _click(bot: Bot) -> list[float]:
    random, kinds = Random(), cycle(["flag", "unflag"])
    bot.round_trips = []
    for _ in range(CLICKS_PER_TURN):
        await asyncio.sleep(random.uniform(0, 2 * CLICK_SECONDS))
        assert (await bot.click(next(kinds), 0, 0))["type"] == "diff"
    return [seconds * 1000 for seconds in bot.round_trips]


async def _keep_pointing(bot: Bot) -> None:
    for step in count():
        await bot.socket.send(json.dumps({"type": "cursor", "row": 1.5, "col": step % 800 / 100}))
        await asyncio.sleep(POINT_SECONDS)

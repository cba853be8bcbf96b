"""A player's clicks while 5,000 signed-in spectators arrive at their game, and while they watch."""

import asyncio
import json
import sys
from asyncio.subprocess import PIPE
from bisect import bisect
from collections.abc import AsyncIterator, Awaitable
from itertools import cycle
from random import Random
from statistics import median
from time import monotonic

from benchmarks.measurements import Ratio, percentile_99
from benchmarks.server import onlookers
from benchmarks.server.bots import Bot
from benchmarks.server.subjects import ours
from tests.support.server import ROOT

SPECTATORS = 5000
CLICKS_PER_SECOND = 3
MAX_MOVES_BEHIND = 3
# Long enough to meet the server's check of everybody's access twice. It is the same with and
# without the crowd, because a 99th percentile grows with the number of clicks.
SECONDS = 62
# A resume sends everybody the whole board.
MOVES = ["flag", "unflag"] * 9 + ["pause", "resume"]


class _Player:
    def __init__(self, bot: Bot, row: int, col: int) -> None:
        self.bot, self.cell = bot, {"row": row, "col": col}
        self.answered_at = [0.0, 0.0]
        """By `seq`. The first move opened the board."""
        self._moves, self._random = cycle(MOVES), Random()

    async def click_until(self, event: Awaitable[object]) -> list[float]:
        """Milliseconds. Each click falls anywhere in its third of a second, so some come close."""
        over, began = asyncio.ensure_future(event), monotonic()
        taken: list[float] = []
        while not over.done():
            due = began + (len(taken) + self._random.random()) / CLICKS_PER_SECOND
            await asyncio.sleep(due - monotonic())
            kind, sent_at = next(self._moves), monotonic()
            diff = await self.bot.ask({"type": kind, **(self.cell if "flag" in kind else {})})
            self.answered_at.append(monotonic())
            taken.append((self.answered_at[-1] - sent_at) * 1000)
            assert (diff["kind"], diff["seq"]) == (kind, len(self.answered_at) - 1), diff
        over.result()
        return taken


async def crowd() -> AsyncIterator[Ratio]:
    with ours() as subject:
        assert subject.server
        [seat] = subject.seed("players", 1)
        seats = [
            {**each, "socket": seat["socket"]} for each in subject.seed("visitors", SPECTATORS)
        ]
        async with subject.bots([seat]) as [bot]:
            await bot.click("reveal", 8, 15)
            mine = "".join(subject.server.layout(bot.game)).index("*")
            player = _Player(bot, *divmod(mine, 30))
            alone = await player.click_until(asyncio.sleep(SECONDS))
            arriving, watched, last_read = await _before_a_crowd(player, subject.port, seats)

    # Just before the last spectator read a move, it had all the earlier ones and no other.
    behind = {seq: bisect(player.answered_at, at) - seq for seq, at in last_read.items()}
    watched_from = len(player.answered_at) - len(watched)
    assert set(behind) >= set(range(watched_from, len(player.answered_at)))
    worst = max(moves for seq, moves in behind.items() if seq >= watched_from)

    slowest = ", ".join(f"{ms:.1f}" for ms in sorted(watched)[-3:])
    arrival = f"{len(arriving) / CLICKS_PER_SECOND:.0f} s"
    print(f"(They took {arrival} to arrive. Slowest clicks after: {slowest} ms)", file=sys.stderr)
    name = "click with 5,000 spectators, to none"
    yield Ratio(f"Median {name}", median(watched), median(alone), "ms", at_most=3)
    yield Ratio(
        f"99th percentile {name}", percentile_99(watched), percentile_99(alone), "ms", at_most=3
    )
    name = "The most that any of them is behind, to the most allowed"
    yield Ratio(name, max(1, worst), MAX_MOVES_BEHIND, "moves", at_most=1)
    name = "click while they all arrive at once, to none"
    yield Ratio(f"Median {name}", median(arriving), median(alone), "ms", at_most=3)
    yield Ratio(f"Slowest {name}", max(arriving), max(alone), "ms")
    name = "The most that any is behind while they arrive, to the most allowed after"
    yield Ratio(name, max(behind.values()), MAX_MOVES_BEHIND, "moves")


async def _before_a_crowd(
    player: _Player, port: int, seats: list[dict[str, str]]
) -> tuple[list[float], list[float], dict[int, float]]:
    """The clicks while it arrives, those while it watches, and when it had read each."""
    command = [sys.executable, "-m", onlookers.__name__, str(port)]
    them = await asyncio.create_subprocess_exec(*command, cwd=ROOT, stdin=PIPE, stdout=PIPE)
    assert them.stdin
    assert them.stdout
    try:
        them.stdin.write(f"{json.dumps(seats)}\n".encode())
        await them.stdin.drain()
        seated = asyncio.create_task(them.stdout.readline())
        arriving = await player.click_until(seated)
        assert seated.result() == b"seated\n"
        watched = await player.click_until(asyncio.sleep(SECONDS))
        printed, _ = await them.communicate(f"{len(player.answered_at) - 1}\n".encode())
    finally:
        if them.returncode is None:
            them.kill()
    assert them.returncode == 0, "The crowd met a gap or an error"
    return arriving, watched, dict(json.loads(printed))

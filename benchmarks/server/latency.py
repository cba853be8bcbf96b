"""How long a click takes: alone, on large or long games, and while others keep the server busy."""

import asyncio
import json
import subprocess
import sys
from collections.abc import AsyncIterator, Iterator
from contextlib import contextmanager
from random import Random
from statistics import median, quantiles

from benchmarks.measurements import Ratio
from benchmarks.server.bots import Click, clicks_to_win
from benchmarks.server.subjects import Subject, ours, yardstick
from games.engine.dealing import deal
from games.engine.difficulty import PRESETS, Difficulty, custom
from tests.support.server import ROOT
from tests.support.visitor import Visitor

PLAYERS = 20
PACE = 0.2
ROUNDS = 3
SECONDS = 10


async def lone_player() -> AsyncIterator[Ratio]:
    with yardstick("textbook") as textbook, ours() as subject:
        medians = []
        for each in subject, textbook:
            async with each.bots(each.seed("players", 1)) as bots:
                medians.append(median(await each.keep_busy(bots, SECONDS, pace=0.01)) * 1000)
    yield Ratio("A lone player's median click, to the textbook's", *medians, "ms", at_most=0.5)


async def busy_site() -> AsyncIterator[Ratio]:
    quiet, busy = await _quiet_and_busy("visitors")
    name = "99th percentile click on a busy site, to a quiet one"
    yield Ratio(name, quantiles(busy, n=100)[98], quantiles(quiet, n=100)[98], "ms", at_most=5)


async def while_dealing() -> AsyncIterator[Ratio]:
    quiet, busy = await _quiet_and_busy("dealers")
    name = "Median click during 20 no-guess deals, to none"
    yield Ratio(name, median(busy), median(quiet), "ms", at_most=2)


async def _quiet_and_busy(noise: str) -> tuple[list[float], list[float]]:
    """Milliseconds per click, in alternating spells."""
    quiet: list[float] = []
    busy: list[float] = []
    with ours() as subject:
        [account] = subject.seed("history", 10_000)
        async with subject.bots(subject.seed("players", PLAYERS)) as bots:
            await subject.keep_busy(bots, 2, PACE)
            for _ in range(ROUNDS):
                quiet += await subject.keep_busy(bots, SECONDS, PACE)
                with _noise(noise, subject.port, account["name"]):
                    busy += await subject.keep_busy(bots, SECONDS, PACE)
    return [each * 1000 for each in quiet], [each * 1000 for each in busy]


@contextmanager
def _noise(kind: str, port: int, account: str) -> Iterator[None]:
    command = [sys.executable, "-m", "benchmarks.server.noise", kind, str(port), account]
    with subprocess.Popen(
        command, cwd=ROOT, stdin=subprocess.PIPE, stdout=subprocess.PIPE
    ) as noise:
        assert noise.stdout
        assert noise.stdout.readline() == b"running\n"
        yield
        print(f"({kind}: {json.loads(noise.communicate()[0])})", file=sys.stderr)
    assert noise.returncode == 0


async def flat_cost() -> AsyncIterator[Ratio]:
    with ours() as subject:
        visitor, large = Visitor(subject.server), custom(100, 100, 2500)
        small, big, early, late = [], [], [], []
        for _ in range(10):
            small += await _single_cell_clicks(subject, visitor, PRESETS["beginner"], 0, 30)
            big += await _single_cell_clicks(subject, visitor, PRESETS["hard"], 0, 30)
        for _ in range(5):
            early += await _single_cell_clicks(subject, visitor, large, 5, 35)
            late += await _single_cell_clicks(subject, visitor, large, 1985, 2015)
    yield Ratio("A click on `hard`, to `beginner`", median(big), median(small), "ms", at_most=1.5)
    yield Ratio("Move 2,000, to move 20", median(late), median(early), "ms", at_most=1.5)


async def _single_cell_clicks(
    subject: Subject, visitor: Visitor, board: Difficulty, start: int, stop: int
) -> list[float]:
    """Milliseconds for these moves of a game that opens numbers and flags mines, with no flood."""
    layout = deal(board, 0)
    game = visitor.game_on(*layout.to_lines())
    clicks: list[Click] = [
        click
        for click in clicks_to_win(layout.to_lines(), Random())
        if not layout.empty >> board.grid.cell(*click[1:]) & 1
    ]
    async with subject.bots([{**game, "cookie": visitor.cookie_header}]) as [bot]:
        for number, (kind, row, col) in enumerate(clicks[:stop]):
            if number >= start - 5:
                await asyncio.sleep(0.005)
            face = "F" if kind == "flag" else layout.numbers[board.grid.cell(row, col)]
            assert (await bot.click(kind, row, col))["cells"] == [[row, col, face]]
    return [seconds * 1000 for seconds in bot.round_trips[start:]]

"""What fetching a puzzle costs, and what drawing them costs a bystander."""

import asyncio
import time
from collections.abc import AsyncIterator, Iterator
from functools import partial
from statistics import mean, median
from typing import Any

from benchmarks.measurements import Ratio, percentile_99
from benchmarks.server import bystander
from benchmarks.server.bystander import Disturbance
from benchmarks.server.subjects import Subject
from games.solver.shapes import Pattern
from tests.support.visitor import Visitor

FETCHES, WARM_UP = 300, 20
# Far quicker than a rush. Without any pause, this would time the drawing instead.
THINKING_SECONDS = 0.05
ENVIRONMENT = {"RATE_LIMITS": "off", "AUTO_PRUNE": "off"}


async def puzzles() -> AsyncIterator[Ratio]:
    for database in bystander.databases():
        setup = bystander.DATABASES[database]
        with bystander.serving(database, **ENVIRONMENT) as subject:
            fetches, games = await asyncio.to_thread(_fetch_and_create, subject)
        for name, figure in ("median", median), ("mean", mean):
            what = f"Fetching a puzzle on {setup} against creating a game, {name}"
            yield Ratio(what, figure(fetches), figure(games), "ms", at_most=2)

        scenes = {
            "puzzles are drawn": partial(_emptying_shelves, pause=0.5),
            "they are also fetched 15 times a second": partial(
                _emptying_shelves, pause=THINKING_SECONDS
            ),
        }
        with bystander.serving(database, **ENVIRONMENT) as subject:
            quiet, *busy = await asyncio.to_thread(bystander.time_clicks, subject, *scenes.values())
        for during, clicks in zip(scenes, busy, strict=True):
            for name, figure in ("median", median), ("99th percentile", percentile_99):
                what = f"A bystander's {name} click on {setup} while {during}"
                yield Ratio(what, figure(clicks), figure(quiet), "ms", at_most=2)


def _fetch_and_create(subject: Subject) -> tuple[list[float], list[float]]:
    """In turn, by a site's only player: so every puzzle is one that had to be drawn for them."""
    visitor, fetches, games, seen = Visitor(subject.server), [], [], set()
    for _ in range(WARM_UP + FETCHES):
        milliseconds, puzzle = _post(visitor, "/api/puzzles/next", {})
        fetches.append(milliseconds)
        seen.add(puzzle["id"])
        games.append(_post(visitor, "/api/games", {"difficulty": "beginner"})[0])
        time.sleep(THINKING_SECONDS)
    assert len(seen) == len(fetches)
    return fetches[WARM_UP:], games[WARM_UP:]


def _emptying_shelves(subject: Subject, pause: float) -> Iterator[Disturbance]:
    """Each theme in turn. The orders for the rare ones keep the drawing going throughout."""
    assert subject.server
    visitor, count = Visitor(subject.server), "SELECT COUNT(*) FROM puzzles_puzzle"

    def fetch_some() -> None:
        assert subject.server
        before = subject.server.sql(count)
        for theme in reversed(Pattern):
            _post(visitor, "/api/puzzles/next", {"theme": theme})
            time.sleep(pause)
        assert subject.server.sql(count) > before, "Nothing was being drawn"

    while True:
        yield fetch_some


def _post(visitor: Visitor, path: str, body: dict[str, str]) -> tuple[float, Any]:
    began = time.perf_counter()
    response = visitor.post(path, json=body).raise_for_status()
    return (time.perf_counter() - began) * 1000, response.json()

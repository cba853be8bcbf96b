"""Times a stranger's clicks while a scene disturbs the server, on each database.

A scene is a generator. It sets itself up, and yields a disturbance each time that one is wanted.
Only clicks that overlap a disturbance count, so it may prepare the next one in between:

    def reading_the_lobby(subject: Subject) -> Iterator[Disturbance]:
        visitor = Visitor(subject.server)
        while True:
            yield lambda: visitor.get("/lobby/").raise_for_status()

    async def lobby() -> AsyncIterator[Ratio]:
        async for ratio in bystander.measure("the lobby is read", reading_the_lobby):
            yield ratio

`BENCH_DATABASE=sqlite` or `postgresql` keeps to one database.
"""

import asyncio
import json
import os
import subprocess
import sys
import threading
import time
from collections.abc import AsyncIterator, Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from statistics import median

from benchmarks.measurements import Ratio, percentile_99
from benchmarks.server import stranger
from benchmarks.server.subjects import Subject, ours
from tests.support.server import ROOT
from tests.support.services import Postgres, Redis, stack_environment

Disturbance = Callable[[], object]
Scene = Callable[[Subject], Iterator[Disturbance]]
Span = tuple[float, float]

DATABASES = {"sqlite": "SQLite", "postgresql": "PostgreSQL"}
# The first pruning would fall among the quiet clicks, and so flatter the ratio.
ENVIRONMENT = {"RATE_LIMITS": "on", "AUTO_PRUNE": "off"}
SECONDS = 5
"""Of quiet, and of disturbance: a thousand clicks each."""
MAX_SCENE_SECONDS = 15
"""From the first disturbance, for scenes that spend most of their time preparing."""
MIN_CLICKS = 100
WARM_UP_SECONDS = 1


def measure(during: str, scene: Scene, **environment: str) -> AsyncIterator[Ratio]:
    """A ratio for each database. The limits are the defaults, unless `environment` lifts some."""
    return measure_each({during: scene}, **environment)


async def measure_each(scenes: dict[str, Scene], **environment: str) -> AsyncIterator[Ratio]:
    """Several scenes in turn, on one server."""
    for database in databases():
        with serving(database, **(ENVIRONMENT | environment)) as subject:
            quiet, *disturbed = await asyncio.to_thread(time_clicks, subject, *scenes.values())
        for during, clicks in zip(scenes, disturbed, strict=True):
            yield ratio(DATABASES[database], during, clicks, quiet)


def ratio(setup: str, during: str, clicks: list[float], quiet: list[float]) -> Ratio:
    name = f"A bystander's 99th percentile click on {setup} while {during}"
    return Ratio(name, percentile_99(clicks), percentile_99(quiet), "ms", at_most=5)


def databases() -> list[str]:
    chosen = os.environ.get("BENCH_DATABASE")
    if chosen and chosen not in DATABASES:
        sys.exit(f"BENCH_DATABASE must be one of {', '.join(DATABASES)}.")
    return [chosen] if chosen else list(DATABASES)


@contextmanager
def serving(database: str, *flags: str, **environment: str) -> Iterator[Subject]:
    if database == "sqlite":
        with ours(*flags, **environment) as subject:
            yield subject
    else:
        with (
            Postgres() as postgres,
            Redis() as redis,
            ours(*flags, **stack_environment(postgres, redis), **environment) as subject,
        ):
            yield subject


def time_clicks(subject: Subject, *scenes: Scene) -> list[list[float]]:
    """Milliseconds for the quiet clicks, then for those of each scene. Any error fails it."""
    quiet, disturbed = time_clicks_during(
        subject, lambda: {str(n): _play(subject, scene) for n, scene in enumerate(scenes)}
    )
    return [quiet, *disturbed.values()]


def time_clicks_during(
    subject: Subject, play: Callable[[], dict[str, list[Span]]]
) -> tuple[list[float], dict[str, list[float]]]:
    """For disturbances that take turns. `play` causes them, and says when each kind went on."""
    assert subject.server
    with _strangers(subject) as clicks, ThreadPoolExecutor(1, initializer=_stand_back) as thread:
        time.sleep(WARM_UP_SECONDS)
        # Before any scene is set up, so that nothing it leaves running can slow the quiet clicks.
        periods = [[_timed(lambda: time.sleep(SECONDS))]]
        played = thread.submit(play).result()
        periods += played.values()
    assert " ERROR " not in subject.server.log, subject.server.log  # Every 5xx is logged as one.
    timings = [_overlapping(clicks, spans) for spans in periods]
    for spans, met in zip(periods, timings, strict=True):
        assert len(met) >= MIN_CLICKS, f"{len(met)} clicks are too few for a 99th percentile"
        spread = f"median {median(met):.1f} ms, slowest {max(met):.1f} ms"
        print(f"({len(met)} clicks in {len(spans)} periods: {spread})", file=sys.stderr)
    return timings[0], dict(zip(played, timings[1:], strict=True))


@contextmanager
def _strangers(subject: Subject) -> Iterator[list[Span]]:
    """The list is filled on the way out."""
    seats = json.dumps(subject.seed("players", stranger.SOCKETS))
    command = [sys.executable, "-m", stranger.__name__, str(subject.port), seats]
    clicks: list[Span] = []
    with subprocess.Popen(command, cwd=ROOT, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as them:
        assert them.stdout
        assert them.stdout.readline() == b"running\n"
        try:
            yield clicks
        finally:
            printed, _ = them.communicate()
    assert them.returncode == 0, "The stranger met an error"
    clicks += json.loads(printed)


def _stand_back() -> None:
    """A real visitor has a machine of their own. On Linux, what this thread starts inherits it."""
    if sys.platform == "linux":
        os.setpriority(os.PRIO_PROCESS, threading.get_native_id(), 19)


def _play(subject: Subject, scene: Scene) -> list[Span]:
    spans: list[Span] = []
    for disturbance in scene(subject):
        spans.append(_timed(disturbance))
        is_enough = sum(end - start for start, end in spans) >= SECONDS
        if is_enough or time.monotonic() - spans[0][0] >= MAX_SCENE_SECONDS:
            break
    return spans


def _timed(work: Disturbance) -> Span:
    began = time.monotonic()
    work()
    return began, time.monotonic()


def _overlapping(clicks: list[Span], spans: list[Span]) -> list[float]:
    return [
        (answered - sent) * 1000
        for sent, answered in clicks
        if any(sent < end and answered > start for start, end in spans)
    ]

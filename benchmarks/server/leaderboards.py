"""For `capacity.leaderboard`: reading the tables, recording a win, and filling them."""

import json
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from statistics import median
from time import perf_counter

import httpx

from benchmarks.measurements import Ratio
from benchmarks.server.subjects import Subject, release

ROUNDS, VIEWS_IN_A_ROUND = 30, 10
TIMES = "expert/"
# Each page, and how many lines it has for the player ranked last.
PAGES = {TIMES: 51, "expert/speed/": 51, "sum/": 51, "": 44}
NAMES = {"expert/speed/": "the table of 3BV/s", "sum/": "the table of sums", "": "the overview"}
LINES = (
    "SELECT player_id, difficulty, no_guess, flagless, game_id, speed FROM games_bestspeed",
    "SELECT player_id, no_guess, flagless, missing, time_ms, won_at FROM games_bestsum",
)


def speeds_and_sums(http: httpx.Client, site: Subject, last: dict[str, str]) -> Iterator[Ratio]:
    """On a site that is seeded with a `history`, for the player ranked last."""
    yield from _reading(http, site, last)
    yield from _recording(site, last)
    yield _filling(site)


def view(http: httpx.Client, site: Subject, viewer: dict[str, str], page: str = TIMES) -> float:
    """In milliseconds."""
    started = perf_counter()
    url = f"http://127.0.0.1:{site.port}/leaderboards/{page}"
    answer = http.get(url, headers={"Cookie": viewer["cookie"]})
    taken = (perf_counter() - started) * 1000
    assert answer.raise_for_status().text.count('class="person"') == PAGES[page]
    return taken


def _reading(http: httpx.Client, site: Subject, viewer: dict[str, str]) -> Iterator[Ratio]:
    """The pages take turns, so that a drift in the machine's speed falls on all alike."""
    cpu_ms = dict.fromkeys(PAGES, 0.0)
    for page in PAGES:
        view(http, site, viewer, page)  # The first view compiles its templates.
    for page in [*PAGES] * ROUNDS:
        before = site.cpu_seconds()
        for _ in range(VIEWS_IN_A_ROUND):
            view(http, site, viewer, page)
        cpu_ms[page] += (site.cpu_seconds() - before) * 1000 / (ROUNDS * VIEWS_IN_A_ROUND)
    for page, name in NAMES.items():
        yield Ratio(f"CPU for {name}, to the times'", cpu_ms[page], cpu_ms[TIMES], "ms", at_most=1)


def _recording(site: Subject, player: dict[str, str]) -> Iterator[Ratio]:
    """The release keeps only the times. Its code is run on the same database."""
    assert site.server
    environment, script = site.server.env, Path(__file__).with_name("recording_wins.py")

    def costs(source: Path, module: str) -> list[dict[str, float]]:
        command = [sys.executable, str(script), module, player["name"]]
        env = {**environment, "PYTHONPATH": str(source)}
        return json.loads(subprocess.check_output(command, env=env, cwd=source))

    with release() as then:
        sources = (site.source, "games.leaderboards.ranking"), (then.source, "games.ranking")
        runs = [[costs(*source) for source in sources] for _ in range(3)]
    for case, win in enumerate(["a win that is no best", "a best in every table"]):
        today, released = ([run[side][case] for run in runs] for side in (0, 1))
        cpu = [median(cost["cpu"] for cost in side) for side in (today, released)]
        yield Ratio(f"CPU to record {win}, to the release's", cpu[0], cpu[1], "µs", at_most=1)
        steps = today[0]["steps"], released[0]["steps"]
        yield Ratio(f"SQLite's steps to record {win}, to the release's", *steps, "steps")


def _filling(site: Subject) -> Ratio:
    server = site.server
    assert server

    def seconds_to_migrate() -> float:
        started = perf_counter()
        server.manage("migrate")
        return perf_counter() - started

    recorded = [set(server.sql(lines)) for lines in LINES]
    server.manage("migrate", "games", "0015")
    assert not any(map(server.sql, LINES))
    filling, idle = seconds_to_migrate(), seconds_to_migrate()
    assert [set(server.sql(lines)) for lines in LINES] == recorded
    return Ratio("`migrate` that fills the 3BV/s and the sums, to an idle one", filling, idle, "s")

"""What each part spends on players who click at a person's pace, to size a large site from."""

import asyncio
from collections.abc import AsyncIterator
from time import perf_counter

import psutil

from benchmarks.measurements import Ratio
from benchmarks.server.subjects import Subject, ours, release
from tests.support.services import Postgres, Redis, stack_environment

PLAYERS = 500
MOVES_PER_SECOND = 1.5
"""Of each player."""
WARM_UP_SECONDS = 15
SECONDS = 30
"""Long enough for the server's check of everybody's access."""
LARGE_SITE = 100_000
OLD_GAMES, MOVES_A_GAME = 200, 250

Figures = dict[tuple[str, str], float]
"""By name and unit."""


async def sizing() -> AsyncIterator[Ratio]:
    costs = []
    for serve in ours, release:
        with (
            Postgres() as postgres,
            Redis() as redis,
            serve(**stack_environment(postgres, redis), AUTO_PRUNE="off") as subject,
        ):
            costs.append(await _cost_of_a_move(subject, postgres, redis))
    now, then = costs
    for name, unit in now:
        title = f"{name} for a move of {PLAYERS} players, to the release's"
        yield Ratio(title, now[name, unit], then[name, unit], unit)


async def packing_rate() -> AsyncIterator[Ratio]:
    with (
        Postgres() as postgres,
        Redis() as redis,
        ours(**stack_environment(postgres, redis), AUTO_PRUNE="off") as subject,
    ):
        packed = await asyncio.to_thread(_games_packed_a_second, subject)
    ending = LARGE_SITE * MOVES_PER_SECOND / MOVES_A_GAME
    yield Ratio("Games that `prune` packs, to those that 100,000 players end", packed, ending, "/s")


async def _cost_of_a_move(subject: Subject, postgres: Postgres, redis: Redis) -> Figures:
    async with subject.bots(subject.seed("players", PLAYERS)) as bots:
        seconds, pace = WARM_UP_SECONDS + SECONDS + 1, 1 / MOVES_PER_SECOND
        playing = asyncio.create_task(subject.keep_busy(bots, seconds, pace))
        readings = []
        for wait in WARM_UP_SECONDS, SECONDS:
            await asyncio.sleep(wait)
            readings.append(await asyncio.to_thread(_totals, subject, postgres, redis))
        await playing
    (moves_before, before), (moves, after) = readings
    assert moves - moves_before > 0.9 * PLAYERS * MOVES_PER_SECOND * SECONDS, "It fell behind"
    return {key: (after[key] - before[key]) / (moves - moves_before) for key in after}


def _totals(subject: Subject, postgres: Postgres, redis: Redis) -> tuple[int, Figures]:
    """The moves so far, and what has been spent."""
    assert subject.server
    [(moves, written, transactions)] = subject.server.sql(
        "SELECT SUM(length), pg_current_wal_lsn() - '0/0', txid_current() FROM games_game"
    )
    postmaster = int((postgres.directory / "data" / "postmaster.pid").read_text().split()[0])
    return moves, {
        ("The worker's CPU", "µs"): subject.cpu_seconds() * 1e6,
        ("PostgreSQL's CPU", "µs"): _cpu_seconds_with_children(postmaster) * 1e6,
        ("Redis's CPU", "µs"): _cpu_seconds_with_children(redis.process.pid) * 1e6,
        ("PostgreSQL's write-ahead log", "B"): float(written),
        ("Commits", "commits"): transactions,
    }


def _cpu_seconds_with_children(pid: int) -> float:
    parent = psutil.Process(pid)
    try:
        return sum(sum(process.cpu_times()[:4]) for process in (parent, *parent.children()))
    except psutil.NoSuchProcess:  # A child has just ended, and its time has passed to the parent.
        return _cpu_seconds_with_children(pid)


def _games_packed_a_second(subject: Subject) -> float:
    server = subject.server
    assert server
    games = [seat["socket"].split("/")[-2] for seat in subject.seed("players", OLD_GAMES)]
    subject.lengthen(*games, moves=MOVES_A_GAME, ending="lost")
    server.sql("UPDATE games_game SET review_due_at = NULL, ended_at = ended_at - interval '1 day'")
    seconds = []
    for _ in range(2):  # The second finds nothing to pack, and shows the time to start.
        began = perf_counter()
        server.manage("prune")
        seconds.append(perf_counter() - began)
    assert server.sql("SELECT count(*) FROM games_packedlog") == [(OLD_GAMES,)]
    return OLD_GAMES / (seconds[0] - seconds[1])

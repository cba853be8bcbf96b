"""The room that an ended game takes, beside the release."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator, Iterator
from contextlib import closing, contextmanager
from random import Random

import psycopg

from benchmarks.measurements import Ratio
from benchmarks.server.bystander import DATABASES, databases
from benchmarks.server.subjects import Subject, ours, release
from tests.support.programs import wait_until
from tests.support.server import Server
from tests.support.services import Postgres, Redis, stack_environment
from tests.support.visitor import Visitor, cells_marked

GAMES, MOVES = 100, 250


async def storage() -> AsyncIterator[Ratio]:
    for database in databases():
        sizes = []
        for serve in ours, release:
            with _environment(database) as environment, serve(**environment) as subject:
                sizes.append(await asyncio.to_thread(_kilobytes_per_game, subject))
        name = f"Storage for an ended game of 250 moves on {DATABASES[database]}, to the release's"
        yield Ratio(name, *sizes, "kB", at_most=0.25)


@contextmanager
def _environment(database: str) -> Iterator[dict[str, str]]:
    if database == "sqlite":
        yield {}
    else:
        with Postgres() as postgres, Redis() as redis:
            yield stack_environment(postgres, redis)


def _kilobytes_per_game(subject: Subject) -> float:
    """Everything that the games add to the database, indexes included."""
    server, random = subject.server, Random(0)
    assert server
    player = Visitor(server)
    _lose_a_game(player, random)
    before = _bytes_after_pruning(server)
    codes = [_lose_a_game(player, random) for _ in range(GAMES)]
    _slow_the_clicks(server)
    replays = [player.get(f"/api/games/{code}/replay").json() for code in codes]
    after = _bytes_after_pruning(server)
    assert [player.get(f"/api/games/{code}/replay").json() for code in codes] == replays
    assert {len(replay["moves"]) for replay in replays} == {MOVES}
    return (after - before) / GAMES / 1000


def _lose_a_game(player: Visitor, random: Random) -> str:
    """On Expert, in a random order, with ids like the page's."""
    game = player.new_game(difficulty="expert")
    prefix = "".join(random.choices("0123456789abcdefghijklmnopqrstuvwxyz", k=10))
    with player.join(game, max_queue=None) as socket:
        socket.move("reveal", 8, 15, id=f"{prefix}-1")
        layout = player.server.layout(game["id"])
        fatal, *mines = cells_marked(layout, "*")
        clicks = [("flag", *cell) for cell in mines]
        clicks += [("reveal", *cell) for cell in cells_marked(layout, ".")]
        clicks = [*random.sample(clicks, MOVES - 2), ("reveal", *fatal)]
        sent = [socket.send(*click, id=f"{prefix}-{n}") for n, click in enumerate(clicks, 2)]
        assert socket.answer_to(sent[-1])["status"] == "lost"
    return str(game["id"])


def _slow_the_clicks(server: Server) -> None:
    """People take up to a second over a click, and such times pack worse than a bot's."""
    is_postgresql = "DATABASE_URL" in server.env
    jitter = "FLOOR(RANDOM() * 500)" if is_postgresql else "ABS(RANDOM() % 500)"
    server.sql(f"UPDATE games_move SET elapsed_ms = 500 * position + {jitter}")


def _bytes_after_pruning(server: Server) -> int:
    unreviewed = "SELECT 1 FROM games_game WHERE review_due_at IS NOT NULL"
    wait_until(lambda: not server.sql(unreviewed), seconds=120, what="the reviews")
    server.sql("UPDATE games_game SET ended_at = '2020-01-01 12:00:00.123456'")
    server.manage("prune")
    if url := server.env.get("DATABASE_URL"):
        with psycopg.connect(url, autocommit=True) as database:
            database.execute("VACUUM FULL")
        tables = "pg_stat_user_tables"
        return int(server.sql(f"SELECT SUM(pg_total_relation_size(relid)) FROM {tables}")[0][0])
    with closing(sqlite3.connect(server.sqlite_file, timeout=30)) as file:
        file.execute("VACUUM")
    return int(
        server.sql("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size")[0][0]
    )

"""What more workers cost Redis, when no game is open on two of them."""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import AbstractContextManager

import redis as redis_client

from benchmarks.measurements import Ratio
from benchmarks.server.bots import Bot
from benchmarks.server.subjects import Subject, ours, release
from tests.support.programs import wait_until
from tests.support.services import Postgres, Redis, stack_environment

PLAYERS = 100
GAMES_EACH = 2
MOVES_A_GAME = 50
MOVES = PLAYERS * GAMES_EACH * MOVES_A_GAME
# For the last unsubscriptions and the like, which count too.
AFTERWARDS_SECONDS = 1

Serve = Callable[..., AbstractContextManager[Subject]]


async def redis_bytes() -> AsyncIterator[Ratio]:
    with Postgres() as postgres:
        one, four = [await _bytes_a_move(ours, postgres, workers) for workers in (1, 4)]
    yield Ratio("Bytes that Redis sends a move, 4 workers to 1", four, one, "B", at_most=1.3)


async def redis_bytes_released() -> AsyncIterator[Ratio]:
    with Postgres() as postgres:
        one, four = [await _bytes_a_move(release, postgres, workers) for workers in (1, 4)]
    yield Ratio("The release's bytes from Redis a move, 4 workers to 1", four, one, "B")


async def _bytes_a_move(serve: Serve, postgres: Postgres, workers: int) -> float:
    """By Redis's own count of all that it sends, from before the first socket to after the last."""
    with (
        Redis() as redis,
        redis_client.Redis.from_url(redis.url) as client,
        serve("--workers", str(workers), **stack_environment(postgres, redis)) as subject,
    ):
        seats = subject.seed("players", PLAYERS)
        wait_until(lambda: len(client.client_list("pubsub")) == workers, what="every worker")
        client.config_resetstat()
        async with subject.bots(seats) as bots:
            assert _processes_holding(bots, subject) == workers
            await asyncio.gather(*map(_play, bots))
        await asyncio.sleep(AFTERWARDS_SECONDS)
        sent: int = client.info("stats")["total_net_output_bytes"]
        assert subject.server
        assert "Redis" not in subject.server.log, subject.server.log
        clicks = "SELECT COUNT(*) FROM games_move WHERE cell IS NOT NULL"
        assert subject.server.sql(clicks) == [(MOVES,)]
    return sent / MOVES


async def _play(bot: Bot) -> None:
    """The same number of moves, however fast the server is."""
    for _ in range(GAMES_EACH):
        await bot.ask({"type": "new"})
        for seq in range(1, MOVES_A_GAME):
            assert (await bot.click(("unflag", "flag")[seq % 2], 0, 0))["seq"] == seq
        assert (await bot.click("reveal", 8, 15))["status"] == "playing"


def _processes_holding(bots: list[Bot], subject: Subject) -> int:
    ports = {bot.socket.local_address[1] for bot in bots}
    return sum(
        any(each.raddr and each.raddr.port in ports for each in process.net_connections())
        for process in (subject.process, *subject.process.children())
    )

"""How much one server carries: moves, spectators, idle sockets and history."""

import asyncio
import json
from collections.abc import AsyncIterator
from statistics import median

import httpx

from benchmarks.measurements import Ratio
from benchmarks.server import leaderboards
from benchmarks.server.bots import Bot
from benchmarks.server.subjects import Subject, our_stack, ours, release, yardstick

GAMES_AT_ONCE = 100
SPECTATORS = 1000
IDLE_SOCKETS = 5000
SECONDS = 10
"""Long enough for games to be won, which costs more than a click."""
YARDSTICK_SECONDS = 5


async def throughput() -> AsyncIterator[Ratio]:
    with yardstick("limit") as subject:
        limit = await _per_second(subject, YARDSTICK_SECONDS)
    with yardstick("textbook") as subject:
        textbook = await _per_second(subject, YARDSTICK_SECONDS)
    with ours() as today, release() as then:
        # In this order, so that a drift in the machine's speed falls on both alike.
        rates = [await _per_second(subject) for subject in (today, then, then, today)]
    embedded, released = (rates[0] + rates[3]) / 2, (rates[1] + rates[2]) / 2
    yield Ratio("Committed moves, to the release's", embedded, released, "/s", at_least=1)
    yield Ratio("Committed moves, to the textbook's", embedded, textbook, "/s", at_least=10)
    yield Ratio("Committed moves, to the limit's echoes", embedded, limit, "/s", at_least=0.25)


async def throughput_elsewhere() -> AsyncIterator[Ratio]:
    with yardstick("textbook") as subject:
        textbook = await _per_second(subject, YARDSTICK_SECONDS)
    with ours(SQLITE_SYNCHRONOUS="full") as subject:
        name = "With `SQLITE_SYNCHRONOUS=full`, to the textbook's"
        yield Ratio(name, await _per_second(subject), textbook, "/s")
    for workers in 1, 2:
        with our_stack(workers) as subject:
            name = f"On PostgreSQL and Redis with `--workers {workers}`, to the textbook's"
            yield Ratio(name, await _per_second(subject), textbook, "/s")


async def lookahead() -> AsyncIterator[Ratio]:
    with ours() as subject:
        rates = [await _per_second(subject, asking=asks) for asks in (True, False, False, True)]
    asking, silent = (rates[0] + rates[3]) / 2, (rates[1] + rates[2]) / 2
    name = "Committed moves with every socket asking for the lookahead, to none"
    yield Ratio(name, asking, silent, "/s", at_least=0.75)


async def _per_second(subject: Subject, seconds: float = SECONDS, *, asking: bool = False) -> float:
    async with subject.bots(subject.seed("players", GAMES_AT_ONCE)) as bots:
        for bot in bots if asking else ():
            await bot.socket.send(json.dumps({"type": "lookahead"}))
        clicks = await subject.keep_busy(bots, seconds)
        assert {bot.has_looked_ahead for bot in bots} == {asking}
        # Each bot's last move is answered after the time is up, and does not count.
        return (len(clicks) - len(bots)) / seconds


async def spectators() -> AsyncIterator[Ratio]:
    with yardstick("textbook") as subject:
        textbook = await _cpu_per_delivery(subject, moves=10)
    with ours() as subject:
        mine = await _cpu_per_delivery(subject, moves=100)
    name = "CPU per delivery to 1,000 spectators, to the textbook's"
    yield Ratio(name, mine * 1e6, textbook * 1e6, "µs", at_most=0.25)


async def _cpu_per_delivery(subject: Subject, moves: int) -> float:
    [seat] = subject.seed("players", 1)
    crowd = [{**seat, "cookie": ""}] * SPECTATORS
    async with subject.bots([seat]) as [player], subject.bots(crowd) as watching:
        await asyncio.sleep(1)
        before = subject.cpu_seconds()
        for number in range(moves):
            diff = await player.click(("flag", "unflag")[number % 2], 0, 0)
            assert all(seen == diff for seen in await asyncio.gather(*map(_next_diff, watching)))
        return (subject.cpu_seconds() - before) / (moves * SPECTATORS)


async def _next_diff(bot: Bot) -> object:
    while (message := json.loads(await bot.socket.recv()))["type"] != "diff":
        pass
    return message


async def memory() -> AsyncIterator[Ratio]:
    with yardstick("limit") as subject:
        limit = await _bytes_per_socket(subject)
    with ours() as subject:
        mine = await _bytes_per_socket(subject)
    name = "Memory per idle socket at 5,000, to the limit's"
    yield Ratio(name, mine / 1000, limit / 1000, "kB", at_most=2)


async def _bytes_per_socket(subject: Subject) -> float:
    """Each of ours is a signed-in player with a game of their own: the dearest kind."""
    seats = subject.seed("players", IDLE_SOCKETS + 50)
    async with subject.bots(seats[:50]):
        before = subject.process.memory_info().rss
        async with subject.bots(seats[50:]):
            await asyncio.sleep(3)
            return (subject.process.memory_info().rss - before) / IDLE_SOCKETS


async def leaderboard() -> AsyncIterator[Ratio]:
    with ours() as small, ours() as large, httpx.Client(trust_env=False) as http:
        sites = [(large, *large.seed("history", 10**6)), (small, *small.seed("history", 10_000))]
        views = [[leaderboards.view(http, *site) for site in sites] for _ in range(60)]
        at_large, at_small = map(median, zip(*views, strict=True))
        name = "Leaderboard page at 1,000,000 games, to 10,000"
        yield Ratio(name, at_large, at_small, "ms", at_most=3)
        for ratio in leaderboards.speeds_and_sums(http, *sites[0]):
            yield ratio

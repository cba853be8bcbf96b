"""What a restart costs: signed-in players come back to games that are under way."""

import asyncio
from collections.abc import AsyncIterator
from random import Random
from statistics import median
from time import perf_counter
from typing import Any, NamedTuple

import psutil

from benchmarks.measurements import Ratio
from benchmarks.server.bots import Bot, clicks_to_win
from benchmarks.server.onlookers import Onlooker, arrive, arrive_together
from benchmarks.server.subjects import Subject, ours, release
from tests.support.server import Server

SOCKETS = 2000
LONE_SOCKETS = 100
# Pages try again at random, at most this far apart.
SPREAD_SECONDS = 3
# With more, the release lets handshakes time out, and would be charged for the second tries.
UNANSWERED_AT_ONCE = 200
# Too short for a checkpoint, so both servers fold every move.
LENGTHS = range(5, 100, 10)

_COPIED = "layout, status, length, clock_zero_ms"
_OF_A_MOVE = "position, client_id, kind, cell, elapsed_ms, seat, seen"


class _Cost(NamedTuple):
    cpu_ms: float
    """For each socket of the rush."""
    lone_ms: float
    """From connecting to the snapshot, on an idle server."""


async def reconnecting() -> AsyncIterator[Ratio]:
    with release() as subject:
        before = await _cost(subject)
    with ours() as subject:
        now = await _cost(subject)
    name = "CPU per socket when 2,000 reconnect after a restart, to the release's"
    yield Ratio(name, now.cpu_ms, before.cpu_ms, "ms", at_most=0.333)
    name = "A lone socket's median wait for its snapshot, to the release's"
    yield Ratio(name, now.lone_ms, before.lone_ms, "ms", at_most=1)


async def _cost(subject: Subject) -> _Cost:
    assert subject.server
    seats = subject.seed("players", SOCKETS + LONE_SOCKETS)
    boards = await _get_under_way(subject, subject.server, seats)
    subject.server.stop()
    subject.server.start()
    subject.process = psutil.Process(subject.server.process.pid)

    async def come_back(seat: dict[str, str]) -> Onlooker:
        async with unanswered:
            return await arrive(subject.port, seat)

    unanswered, began = asyncio.Semaphore(UNANSWERED_AT_ONCE), subject.cpu_seconds()
    back = await arrive_together([come_back(seat) for seat in seats[:SOCKETS]], SPREAD_SECONDS)
    await asyncio.sleep(0.5)  # For whatever the server has put off.
    cpu_seconds = subject.cpu_seconds() - began

    waits = []
    for seat in seats[SOCKETS:]:
        await asyncio.sleep(0.01)
        began = perf_counter()
        back.append(await arrive(subject.port, seat))
        waits.append(perf_counter() - began)

    for number, (seat, player) in enumerate(zip(seats, back, strict=True)):
        _check(player, seat, boards[number % len(boards)])
        player.transport.abort()
    return _Cost(cpu_seconds * 1000 / SOCKETS, median(waits) * 1000)


async def _get_under_way(
    subject: Subject, server: Server, seats: list[dict[str, str]]
) -> list[list[str]]:
    """Play the first few games, and copy each to a share of the rest. Returns their boards."""
    count, boards = len(LENGTHS), []
    async with subject.bots(seats[:count]) as bots:
        for bot, length in zip(bots, LENGTHS, strict=True):
            await _play(bot, server, length)
    for seat in seats[:count]:
        player = await arrive(subject.port, seat)
        boards.append(player.greeting.result()["board"])
        player.transport.abort()
    [(first,)] = server.sql("SELECT MIN(id) FROM games_game")
    original = f"{first} + (games_game.id - {first}) % {count}"
    server.sql(
        f"UPDATE games_game SET ({_COPIED}) ="
        f" (SELECT {_COPIED} FROM games_game played WHERE played.id = {original})"
    )
    server.sql(
        f"INSERT INTO games_move (game_id, {_OF_A_MOVE}) SELECT games_game.id, {_OF_A_MOVE}"
        f" FROM games_game JOIN games_move ON game_id = {original}"
        f" WHERE games_game.id >= {first + count} ORDER BY games_game.id, position"
    )
    return boards


async def _play(bot: Bot, server: Server, length: int) -> None:
    await bot.click("reveal", 8, 15)
    for click in clicks_to_win(server.layout(bot.game), Random(length))[: length - 1]:
        await bot.click(*click)


def _check(player: Onlooker, seat: dict[str, str], board: list[str]) -> None:
    expected: dict[str, Any] = {"socket": seat["socket"], "role": "player", "status": "playing"}
    assert (expected | {"board": board}).items() <= player.greeting.result().items(), seat
    assert not player.faults, player.faults

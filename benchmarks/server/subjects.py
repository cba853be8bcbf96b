"""Starts what is measured: our server, its release and the two yardsticks, all on one disk."""

import asyncio
import json
import shutil
import socket
import subprocess
import sys
import tempfile
from collections.abc import AsyncIterator, Iterator, Sequence
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass
from pathlib import Path
from time import perf_counter

import psutil

from benchmarks.server.bots import Bot, open_socket
from tests.support.programs import free_port, wait_until
from tests.support.server import ROOT, Server
from tests.support.services import Postgres, Redis, stack_environment

RELEASE = "195207e"
# Twisted's listen queue is short by default, and the yardsticks keep their defaults.
_CONNECTING_AT_ONCE = 25


@dataclass
class Subject:
    port: int
    process: psutil.Process
    server: Server | None = None
    """None for a yardstick."""
    echoes: bool = False
    source: Path = ROOT

    def seed(self, what: str, count: int) -> list[dict[str, str]]:
        if self.server is None:
            return [{"socket": f"/room{number}/", "cookie": ""} for number in range(count)]
        return json.loads(self.run_module("benchmarks.server.seed", what, str(count)))

    def lengthen(self, *games: str, moves: int, ending: str = "playing") -> None:
        """Give each of these games, by id, a log of so many moves: see `long_logs.py`."""
        self.run_module("benchmarks.server.long_logs", str(moves), ending, *games)

    def run_module(self, module: str, *arguments: str) -> bytes:
        """Run part of the server's own source on its data. Returns what that printed."""
        assert self.server
        command = [sys.executable, "-m", module, *arguments]
        return subprocess.check_output(command, env=self.server.env, cwd=self.source)

    @asynccontextmanager
    async def bots(self, seats: Sequence[dict[str, str]]) -> AsyncIterator[list[Bot]]:
        bots: list[Bot] = []
        for start in range(0, len(seats), _CONNECTING_AT_ONCE):
            bots += await asyncio.gather(
                *map(self._bot, seats[start : start + _CONNECTING_AT_ONCE])
            )
        yield bots
        await asyncio.gather(*(bot.socket.close() for bot in bots))

    async def keep_busy(self, bots: Sequence[Bot], seconds: float, pace: float = 0) -> list[float]:
        """Have the bots play, or echo. Returns the round trips, every answer being right."""
        until = perf_counter() + seconds
        for bot in bots:
            bot.round_trips, bot.games = [], []
        if self.echoes:
            await asyncio.gather(*(bot.echo(until) for bot in bots))
        else:
            await asyncio.gather(*(bot.play(self._peek, until, pace) for bot in bots))
            assert all(bot.check() == len(bot.round_trips) for bot in bots)
        return [seconds for bot in bots for seconds in bot.round_trips]

    def cpu_seconds(self) -> float:
        return sum(self.process.cpu_times()[:2])

    def _peek(self, game: str) -> list[str]:
        assert self.server
        return self.server.layout(game)

    async def _bot(self, seat: dict[str, str]) -> Bot:
        connection = await open_socket(self.port, seat["socket"], seat["cookie"])
        return Bot(connection, "" if self.echoes else json.loads(await connection.recv())["game"])


@contextmanager
def ours(*flags: str, **environment: str) -> Iterator[Subject]:
    with _served(ROOT, flags, environment) as subject:
        yield subject


@contextmanager
def release(*flags: str, **environment: str) -> Iterator[Subject]:
    """The released code, on today's libraries. It is seeded by its own `seed.py`."""
    with tempfile.TemporaryDirectory() as directory:
        archive, source = Path(directory, "source.zip"), Path(directory, "source")
        subprocess.run(["git", "archive", "--output", archive, RELEASE], cwd=ROOT, check=True)
        shutil.unpack_archive(archive, source)
        with _served(source, flags, environment) as subject:
            yield subject


@contextmanager
def _served(source: Path, flags: Sequence[str], environment: dict[str, str]) -> Iterator[Subject]:
    manage = (sys.executable, str(source / "manage.py"))
    with (
        tempfile.TemporaryDirectory() as directory,
        Server(directory, flags=flags, command=manage, **environment) as server,
    ):
        yield Subject(server.port, psutil.Process(server.process.pid), server, source=source)
        assert "Traceback" not in server.log, server.log


@contextmanager
def our_stack(workers: int) -> Iterator[Subject]:
    with (
        Postgres() as postgres,
        Redis() as redis,
        ours("--workers", str(workers), **stack_environment(postgres, redis)) as subject,
    ):
        yield subject


@contextmanager
def yardstick(name: str) -> Iterator[Subject]:
    port = free_port()
    command = [sys.executable, "-m", "daphne", "-v", "0", "-b", "127.0.0.1", "-p", str(port)]
    command += ["--websocket_connect_timeout", "120", f"benchmarks.yardsticks.{name}:application"]
    with tempfile.TemporaryDirectory() as directory:
        process = subprocess.Popen(command, cwd=directory, env={"PYTHONPATH": str(ROOT)})
        try:
            wait_until(lambda: _is_listening(port), what=f"the {name}")
            yield Subject(port, psutil.Process(process.pid), echoes=name == "limit")
        finally:
            process.kill()
            process.wait()


def _is_listening(port: int) -> bool:
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", port)) == 0

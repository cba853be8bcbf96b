"""What a flood of the solver costs everybody else, with the default limits."""

import asyncio
import json
import subprocess
import sys
import time
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import ExitStack, contextmanager
from functools import partial
from statistics import median

import psutil

from benchmarks.measurements import Ratio
from benchmarks.server import bystander, flooder
from benchmarks.server.flooder import Line
from benchmarks.server.subjects import Subject, ours
from tests.support.boards import tangle
from tests.support.rooms import Party
from tests.support.server import ROOT, Server
from tests.support.visitor import Visitor

SCHOOL, HOME = "192.0.2.1", "198.51.100.1"
SLOWEST = {"rows": 100, "cols": 100, "mines": 6500}
# About the largest that is still let into the quick lane.
MIDDLING = {"rows": 50, "cols": 50, "mines": 1500}
BOARDS, GUESTS = 12, 30
ROUNDS = 20
# Enough of them to take turns without meeting a socket's rate.
SOCKETS = 3
PAUSE_SECONDS = 0.04
MIN_CORES = 0.5

Flood = Callable[[Server], list[Line]]
Timings = dict[str, list[float]]


def _boards(board: dict[str, int], server: Server) -> list[Line]:
    player = Visitor(server, SCHOOL)
    return [_dealing(player, board) for _ in range(BOARDS)]


def _hints(server: Server) -> list[Line]:
    player = Visitor(server, SCHOOL)
    return [_line("hints", player, tangle(player)["socket"]) for _ in range(BOARDS)]


def _races(server: Server) -> list[Line]:
    player = Visitor(server, SCHOOL)
    return [
        _line("races", player, Party(player, mode="race", **SLOWEST).api) for _ in range(BOARDS)
    ]


def _guests(server: Server) -> list[Line]:
    guests = [Visitor(server, SCHOOL) for _ in range(GUESTS)]
    lines = [_dealing(guest, SLOWEST) for guest in guests[::3]]
    lines += [_dealing(guest, MIDDLING) for guest in guests[1::3]]
    return lines + [_line("hints", guest, tangle(guest)["socket"]) for guest in guests[2::3]]


FLOODS: dict[str, Flood] = {
    "one player deals 12 boards of 100x100 with 6,500 mines": partial(_boards, SLOWEST),
    "one player deals 12 boards of 50x50 with 1,500 mines": partial(_boards, MIDDLING),
    "one player asks for 12 hard hints": _hints,
    "one player starts 12 races on 100x100 with 6,500 mines": _races,
    "30 guests of one address ask for such boards and hints": _guests,
}


async def solver_shares() -> AsyncIterator[Ratio]:
    """Medians for a stranger and for a classmate of the flooder. Any refusal of theirs fails it."""
    with ours(RATE_LIMITS="on", TRUSTED_PROXIES="1") as subject:
        assert subject.server
        for during, flood in FLOODS.items():
            idle, flooded = await asyncio.to_thread(_compare, subject.server, flood)
            for name, times in flooded.items():
                print(f"({name}: slowest {max(times):.1f} ms)", file=sys.stderr)
                # Those who flood from behind the same router do use up its share.
                bound = None if flood is _guests and "classmate" in name else 3
                ours_ms, idle_ms = median(times), median(idle[name])
                yield Ratio(f"{name} while {during}", ours_ms, idle_ms, "ms", at_most=bound)


def floods_of_deals() -> AsyncIterator[Ratio]:
    return _clicks_during(list(FLOODS)[:2])


def other_floods() -> AsyncIterator[Ratio]:
    return _clicks_during(list(FLOODS)[2:])


def _clicks_during(names: list[str]) -> AsyncIterator[Ratio]:
    def scene(flood: Flood, subject: Subject) -> Iterator[bystander.Disturbance]:
        assert subject.server
        _wait_until_idle(subject.server)
        with ExitStack() as flooding:
            flooding.enter_context(_flooding(subject.server, flood(subject.server)))
            flooding.callback(time.sleep, bystander.SECONDS)
            yield flooding.close  # So that the flood's own checks can fail the measurement.

    scenes = {during: partial(scene, FLOODS[during]) for during in names}
    return bystander.measure_each(scenes, TRUSTED_PROXIES="1")


def _compare(server: Server, flood: Flood) -> tuple[Timings, Timings]:
    lines = flood(server)
    idle = _time_others(server)
    flooded = _time_others(server, lines)
    _wait_until_idle(server)
    return idle, flooded


def _time_others(server: Server, lines: list[Line] | None = None) -> Timings:
    with ExitStack() as stack:
        asks = {}
        for who, address in ("stranger", HOME), ("classmate", SCHOOL):
            visitor = Visitor(server, address)
            asks[f"A {who}'s hint on Expert"] = _hinting(visitor, stack)
            asks[f"A {who}'s no-guess Beginner board"] = _dealing_small(visitor, stack)
        for ask in asks.values():
            next(ask)
        if lines:
            stack.enter_context(_flooding(server, lines))
        timings: Timings = {name: [] for name in asks}
        for _ in range(ROUNDS):
            for name, ask in asks.items():
                time.sleep(PAUSE_SECONDS)
                timings[name].append(next(ask))
        return timings


def _hinting(visitor: Visitor, stack: ExitStack) -> Iterator[float]:
    games = [visitor.new_game(difficulty="expert", no_guess=True) for _ in range(SOCKETS)]
    sockets = [stack.enter_context(visitor.join(game)) for game in games]
    for socket in sockets:
        socket.move("reveal", 8, 15)
    layouts = [visitor.server.layout(game["id"]) for game in games]
    while True:
        for socket, layout in zip(sockets, layouts, strict=True):
            began = time.perf_counter()
            answer = socket.move("hint")
            milliseconds = (time.perf_counter() - began) * 1000
            assert [layout[row][col] for row, col in answer.get("safe", [])] == ["."], answer
            yield milliseconds


def _dealing_small(visitor: Visitor, stack: ExitStack) -> Iterator[float]:
    games = [visitor.new_game(difficulty="beginner", no_guess=True) for _ in range(SOCKETS)]
    sockets = [stack.enter_context(visitor.join(game)) for game in games]
    while True:
        for socket in sockets:
            began = time.perf_counter()
            answer = socket.move("reveal", 4, 4)
            milliseconds = (time.perf_counter() - began) * 1000
            assert answer.get("status") == "playing", answer
            socket.move("new")
            yield milliseconds


@contextmanager
def _flooding(server: Server, lines: list[Line]) -> Iterator[None]:
    command = [sys.executable, "-m", flooder.__name__, json.dumps(lines)]
    with subprocess.Popen(command, cwd=ROOT, stdin=subprocess.PIPE, stdout=subprocess.PIPE) as them:
        assert them.stdout
        assert them.stdout.readline() == b"running\n"
        psutil.Process(them.pid).nice(19)  # A real flooder has a machine of their own.
        began, used = time.monotonic(), _solver_seconds(server)
        try:
            yield
            cores = (_solver_seconds(server) - used) / (time.monotonic() - began)
        finally:
            tally, _ = them.communicate()
    print(
        f"(the solver used {cores:.2f} cores; the flood met {json.loads(tally)})", file=sys.stderr
    )
    assert cores > MIN_CORES, "That was no flood"


def _solver_seconds(server: Server) -> float:
    solvers = psutil.Process(server.process.pid).children()
    return sum(sum(solver.cpu_times()[:2]) for solver in solvers)


def _wait_until_idle(server: Server) -> None:
    """What a flood had queued runs on after it, to its deadline at the latest."""
    used = None
    while used != (used := _solver_seconds(server)):
        time.sleep(0.2)


def _dealing(player: Visitor, board: dict[str, int]) -> Line:
    return _line("deals", player, player.new_game(**board, no_guess=True)["socket"])


def _line(work: str, player: Visitor, path: str) -> Line:
    headers = {"Cookie": player.cookie_header, "X-CSRFToken": player.http.cookies["csrftoken"]}
    url = f"{'http' if work == 'races' else 'ws'}://127.0.0.1:{player.server.port}{path}"
    return Line(work, url, headers | player.forwarded)

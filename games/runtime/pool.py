"""Runs the solver in other processes, where it holds up nobody's click, and shares them fairly.

A call first gets a moment in the quick lane, which is all that most need. One that wants more is
stopped there, and starts again in the slow lane at a lower priority.

    call = partial(jobs.odds_after, start, actions, seconds=2)
    odds = await pool.run_aside_for(callers.caller_of(request), call, seconds=10)
"""

import asyncio
import multiprocessing
import os
import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from concurrent.futures.process import BrokenProcessPool
from functools import partial
from typing import Any, ParamSpec, TypeVar, cast

from django.conf import settings

from games.runtime.processes import Process, Report, Stopped
from games.runtime.shares import CROWDED, SITE, Busy, Caller, Queue, Ticket, Usage

P = ParamSpec("P")
T = TypeVar("T")

QUICK_CPU_SECONDS = 0.1
HEAVY_CPU_SECONDS = 0.5
QUICK_NICENESS = 5
SLOW_NICENESS = 10
# An address has one at a time, so no single address makes another wait.
LONG_JOBS_AT_ONCE = 2
# A call that misses its deadline after waiting for this part of it was not too hard, but late.
_LONG_WAIT = 0.2


class Pool:
    """Processes, which start when they are first needed. A player may keep `workers` busy."""

    def __init__(self, workers: int) -> None:
        self._usage = usage = Usage()
        self._lock = lock = threading.RLock()
        quick = Queue(usage, per_player=workers, per_address=workers)
        slow = Queue(usage, per_player=workers, per_address=workers + 1)
        self._quick = _Lane(quick, usage, lock, QUICK_NICENESS, QUICK_CPU_SECONDS)
        self._slow = _Lane(slow, usage, lock, SLOW_NICENESS, cpu_seconds=0)

    async def run_for(
        self, caller: Caller, call: Callable[[], T], *, seconds: float, expected: float = 0
    ) -> T:
        """Make a call out of the caller's share. It may be stopped anywhere, and made twice.

        `seconds` covers the wait too. `expected` is the CPU time that it usually takes, if known.
        Raises `Busy` if other calls are in its way, and `TimeoutError` if it is itself too slow.
        """
        attempt = _Attempt(caller, call, expected, seconds)
        try:
            async with asyncio.timeout(seconds):
                if expected < QUICK_CPU_SECONDS and self._is_light(caller):
                    report = await self._quick.run(attempt)
                    if not isinstance(report.error, Stopped):
                        return cast(T, _result_of(report))
                report = await self._slow.run(attempt)
                if isinstance(report.error, Stopped):
                    raise TimeoutError
        except TimeoutError:
            if attempt.waited > seconds * _LONG_WAIT:
                raise Busy(CROWDED) from None
            raise
        return cast(T, _result_of(report))

    async def run(self, function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Make a call for the site itself, with no deadline, and never stop it.

        Cancelling the wait withdraws a call that has not started; one that has, runs on.
        """
        attempt = _Attempt(SITE, partial(function, *args, **kwargs), expected=0, seconds=None)
        return cast(T, _result_of(await self._slow.run(attempt)))

    def close(self) -> None:
        """Wait until its processes, and the threads that watch them, have ended."""
        for process in self._quick.processes + self._slow.processes:
            process.close()

    def _is_light(self, caller: Caller) -> bool:
        """Others skip the quick lane, so that no player can fill it."""
        with self._lock:
            used = self._usage.of_player(caller, time.monotonic())
            return used <= HEAVY_CPU_SECONDS and not self._quick.queue.tickets_of(caller)


class _Attempt:
    """A call on its way through the lanes."""

    def __init__(
        self, caller: Caller, call: Callable[[], Any], expected: float, seconds: float | None
    ) -> None:
        self.caller, self.call, self.expected = caller, call, expected
        self.waited = 0.0
        self._ends_at = None if seconds is None else time.monotonic() + seconds

    def seconds_left(self) -> float:
        """0 if it has no deadline."""
        return 0 if self._ends_at is None else max(0.001, self._ends_at - time.monotonic())


class _Lane:
    """Processes of one priority. Calls wait here, and never in an executor.

    An executor's queue is not fair, and its thread raises if its process dies while a cancelled
    call is in it (Python 3.11). A call ends on that thread, hence the lock.
    """

    def __init__(
        self, queue: Queue, usage: Usage, lock: threading.RLock, niceness: int, cpu_seconds: float
    ) -> None:
        self.queue, self._usage, self._lock, self._cpu_seconds = queue, usage, lock, cpu_seconds
        self.processes = [Process(niceness) for _ in range(queue.places)]
        self._taken: dict[Ticket, Process] = {}

    async def run(self, attempt: _Attempt) -> Report:
        try:
            return await self._run_once(attempt)
        except BrokenProcessPool:  # Its process was killed.
            return await self._run_once(attempt)

    async def _run_once(self, attempt: _Attempt) -> Report:
        ticket = await self._wait_for_a_place(attempt)
        report: Future[Report] = Future()
        report.set_running_or_notify_cancel()  # So the place is kept for as long as the call runs.
        start = partial(self._start, ticket, attempt, report)
        if self._taken[ticket].is_started:
            start()
        else:
            asyncio.get_running_loop().run_in_executor(None, start)
        return await asyncio.wrap_future(report)

    async def _wait_for_a_place(self, attempt: _Attempt) -> Ticket:
        ticket, since = Ticket(attempt.caller, attempt.expected), time.monotonic()
        with self._lock:
            if settings.RATE_LIMITS:
                self.queue.check_share(ticket, attempt.seconds_left(), since)
            self.queue.waiting.append(ticket)
            self._admit()
        try:
            if not ticket.turn.done():
                await asyncio.shield(asyncio.wrap_future(ticket.turn))
        except asyncio.CancelledError:
            self._leave(ticket)
            raise
        finally:
            attempt.waited += time.monotonic() - since
        return ticket

    def _start(self, ticket: Ticket, attempt: _Attempt, report: Future[Report]) -> None:
        def finish(done: Future[Report]) -> None:
            error = done.exception()
            self._leave(ticket, 0 if error else self._price_of(done.result()))
            if error:
                report.set_exception(error)
            else:
                report.set_result(done.result())

        try:
            process = self._taken[ticket]
            running = process.submit(attempt.call, attempt.seconds_left(), self._cpu_seconds)
        except Exception as error:  # The system may have no room for another process.
            running = Future()
            running.set_exception(error)
        running.add_done_callback(finish)

    def _price_of(self, report: Report) -> float:
        """Overstaying in the quick lane keeps a player out of it for one half-life."""
        has_overstayed = self._cpu_seconds and isinstance(report.error, Stopped)
        return 2 * HEAVY_CPU_SECONDS if has_overstayed else report.cpu_seconds

    def _leave(self, ticket: Ticket, price: float = 0) -> None:
        with self._lock:
            queue = self.queue
            (queue.running if self._taken.pop(ticket, None) else queue.waiting).remove(ticket)
            self._usage.charge(ticket.caller, price, time.monotonic())
            self._admit()

    def _admit(self) -> None:
        while ticket := self.queue.admit_next(time.monotonic()):
            # Always the first that is free, so that the others start only under load.
            taken = self._taken.values()
            self._taken[ticket] = next(free for free in self.processes if free not in taken)
            ticket.turn.set_result(None)


def _result_of(report: Report) -> Any:
    if report.error:
        raise report.error
    return report.result


_main = Pool(min(4, max(1, (os.cpu_count() or 1) - 1)))
_aside = Pool(1)
_long = Pool(LONG_JOBS_AT_ONCE)

run_for, run = _main.run_for, _main.run
"""For deals and hints, which a player is waiting for."""

run_aside_for, run_aside = _aside.run_for, _aside.run
"""For work on ended games, kept apart so that no deal or hint ever queues behind it."""

run_long = _long.run
"""For going through a long game's log, which no short game's odds or review should wait for."""


def stop() -> None:
    """End the solver's processes, whatever they are working on, so that Python can exit."""
    for solver in multiprocessing.active_children():
        solver.terminate()
    # Left to itself, Python 3.11's exit may write to a pipe that a pool's thread has just closed.
    _main.close()
    _aside.close()
    _long.close()

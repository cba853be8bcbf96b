"""Runs the solver in other processes, where it cannot hold up anybody's click."""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import partial
from typing import ParamSpec, TypeVar

P = ParamSpec("P")
T = TypeVar("T")


class Pool:
    """Worker processes, which start when they are first needed."""

    def __init__(self, workers: int) -> None:
        self._workers = workers
        self._executor: ProcessPoolExecutor | None = None

    async def run(self, function: Callable[P, T], *args: P.args, **kwargs: P.kwargs) -> T:
        """Cancelling the wait withdraws a call that has not started; one that has, runs on."""
        call = partial(function, *args, **kwargs)
        executor = self._current()
        try:
            return await _submit(executor, call)
        except BrokenProcessPool:  # A process was killed, perhaps long before this call.
            if executor is self._executor:
                self._executor = None
            return await _submit(self._current(), call)

    def close(self) -> None:
        """Wait until its processes, and the thread that watches them, have ended."""
        if self._executor is not None:
            self._executor.shutdown()

    def _current(self) -> ProcessPoolExecutor:
        if self._executor is None:
            # Forking a process that has threads is not safe.
            context = multiprocessing.get_context("spawn")
            self._executor = ProcessPoolExecutor(self._workers, context, _settle_in)
        return self._executor


_main = Pool(min(4, max(1, (os.cpu_count() or 1) - 1)))
_aside = Pool(1)

run = _main.run
"""For deals and hints, which a player is waiting for. One core is left to the event loop."""

run_aside = _aside.run
"""For work on ended games, kept apart so that no deal or hint ever queues behind it."""


def stop() -> None:
    """End the solver's processes, whatever they are working on, so that Python can exit."""
    for solver in multiprocessing.active_children():
        solver.terminate()
    # Left to itself, Python 3.11's exit may write to a pipe that a pool's thread has just closed.
    _main.close()
    _aside.close()


async def _submit(executor: ProcessPoolExecutor, call: Callable[[], T]) -> T:
    # Submitting may start a process, which blocks.
    return await asyncio.wrap_future(await asyncio.to_thread(executor.submit, call))


def _settle_in() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(10)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)

"""One of the solver's processes, and how a call in it is stopped. It imports no Django."""

import multiprocessing
import os
import signal
import threading
import time
import traceback
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from typing import Any, NamedTuple


class Stopped(BaseException):
    """A call's time is up. It is no `Exception`, so that the call cannot swallow it."""


class Report(NamedTuple):
    result: Any
    error: BaseException | None
    cpu_seconds: float


class Process:
    """It starts when it is first needed, and is given one call at a time."""

    def __init__(self, niceness: int) -> None:
        self._niceness = niceness
        self._executor: ProcessPoolExecutor | None = None

    @property
    def is_started(self) -> bool:
        return self._executor is not None

    def submit(self, call: Callable[[], Any], seconds: float, cpu_seconds: float) -> Future[Report]:
        """Stop the call at either limit; 0 is none. This blocks if the process has to start."""
        if self._executor is None:
            # Forking a process that has threads is not safe.
            context = multiprocessing.get_context("spawn")
            self._executor = ProcessPoolExecutor(1, context, _settle_in, (self._niceness,))
        try:
            return self._executor.submit(_report, call, seconds, cpu_seconds)
        except BrokenProcessPool:  # It was killed, perhaps long before this call.
            self._executor = None
            return self.submit(call, seconds, cpu_seconds)

    def close(self) -> None:
        """Wait until it, and the thread that watches it, have ended."""
        if self._executor is not None:
            self._executor.shutdown()


def _report(call: Callable[[], Any], seconds: float, cpu_seconds: float) -> Report:
    started = time.process_time()
    try:
        with _stopped_after(seconds, cpu_seconds):
            result = call()
    except (Exception, Stopped) as error:
        error.add_note(traceback.format_exc())  # Pickling drops the traceback.
        return Report(None, error, time.process_time() - started)
    return Report(result, None, time.process_time() - started)


@contextmanager
def _stopped_after(seconds: float, cpu_seconds: float) -> Iterator[None]:
    if not hasattr(signal, "setitimer"):  # On Windows a call runs to its own deadline.
        yield
        return
    is_armed = True

    def stop(*_: object) -> None:
        nonlocal is_armed
        if is_armed:  # Both timers may fire, and either may fire as the call returns.
            is_armed = False
            raise Stopped

    try:
        signal.signal(signal.SIGALRM, stop)
        signal.signal(signal.SIGPROF, stop)
        signal.setitimer(signal.ITIMER_PROF, cpu_seconds)
        signal.setitimer(signal.ITIMER_REAL, seconds)
        yield
    finally:
        is_armed = False
        signal.setitimer(signal.ITIMER_PROF, 0)
        signal.setitimer(signal.ITIMER_REAL, 0)


def _settle_in(niceness: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(niceness)
    threading.Thread(target=_exit_with_parent, daemon=True).start()


def _exit_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(0)

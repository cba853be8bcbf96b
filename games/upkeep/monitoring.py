"""Gathers the metrics of all the workers, whichever of them a scrape happens to reach."""

import logging
import os
from contextlib import suppress
from pathlib import Path

from prometheus_client import CollectorRegistry, generate_latest, multiprocess

from games.live.table import tables
from games.runtime import metrics
from games.runtime.sockets import open_sockets


class ErrorCounter(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        metrics.ERRORS.inc()


def count_errors() -> None:
    logging.getLogger().addHandler(ErrorCounter(logging.ERROR))


def sample() -> None:
    metrics.SOCKETS.set(len(open_sockets))
    metrics.TABLES.set(len(tables))
    metrics.WORKERS.set(1)


def exposition() -> bytes:
    """In Prometheus's text format. It reads files, so keep it off the event loop."""
    sample()
    # `serve` makes this directory, and each of its processes keeps its counts there.
    shared = os.environ.get("PROMETHEUS_MULTIPROC_DIR")
    if not shared:
        return generate_latest()
    _drop_gauges_of_the_dead(Path(shared))
    registry = CollectorRegistry()
    multiprocess.MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
    return generate_latest(registry)


def _drop_gauges_of_the_dead(directory: Path) -> None:
    """A dead worker's sockets are gone, but its counters still count."""
    if os.name != "posix":  # On Windows signal 0 is Ctrl+C.
        return
    pids = {int(path.stem.rpartition("_")[2]) for path in directory.glob("gauge_live*.db")}
    for pid in pids - {os.getpid()}:
        try:
            os.kill(pid, 0)
        except OSError:
            with suppress(FileNotFoundError):  # Another scrape was quicker.
                multiprocess.mark_process_dead(pid)  # type: ignore[no-untyped-call]

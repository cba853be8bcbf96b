"""Measuring layouts so that no click waits: once for all who played one, and a slow one apart."""

import json
import logging
import os
import subprocess
import sys
import threading
from functools import lru_cache

from games.engine import measures
from games.engine.layout import Layout
from games.engine.measures import Measures
from games.pacing import Duty, step_aside, this_thread

logger = logging.getLogger(__name__)

_LAYOUTS_KEPT = 64
# The slowest takes a few tenths of a second.
_GIVE_UP_SECONDS = 10

_measure_here = lru_cache(_LAYOUTS_KEPT)(measures.measure)
_one_at_a_time = threading.Lock()
# Half of the sockets' database threads. The others stay free for everybody else's results.
_sockets_waiting = threading.BoundedSemaphore(2)


def at_once(layout: Layout) -> Measures | None:
    """None for a layout that would hold up the process. The event loop may call it."""
    return _measure_here(layout) if measures.is_quick(layout) else None


def patiently(layout: Layout) -> Measures | None:
    """On a thread, which may wait for another process. None means: ask again later."""
    if measures.is_quick(layout) or this_thread.duty is Duty.MOVES:
        return at_once(layout)
    if this_thread.duty is Duty.OTHER:
        step_aside()
        return _in_turn(layout)
    if not _sockets_waiting.acquire(blocking=False):
        return None
    try:
        return _in_turn(layout)
    finally:
        _sockets_waiting.release()


def _in_turn(layout: Layout) -> Measures | None:
    try:
        with _one_at_a_time:
            return _measure_apart(layout)
    except (OSError, subprocess.SubprocessError) as error:
        logger.warning("A layout could not be measured: %s", error)
        return None


@lru_cache(_LAYOUTS_KEPT)
def _measure_apart(layout: Layout) -> Measures:
    """Not in the solver's pool: a result is also built where no event loop runs."""
    done = subprocess.run(
        [sys.executable, "-P", "-m", measures.__name__],
        input="\n".join(layout.to_lines()).encode(),
        env=os.environ | {"PYTHONPATH": os.pathsep.join(map(os.path.abspath, sys.path))},
        capture_output=True,
        timeout=_GIVE_UP_SECONDS,
        check=True,
    )
    return Measures(*json.loads(done.stdout))

"""The wall clock, which processes and restarts share."""

import time


def now_ms() -> int:
    """The wall clock, which processes and restarts share."""
    return time.time_ns() // 1_000_000

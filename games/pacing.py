"""How long work on a thread leaves the interpreter, and the database, to clicks."""

import time
from collections.abc import Iterable, Iterator
from typing import TypeVar

from django.db import connection

T = TypeVar("T")

_WORK_SECONDS = 0.001
_REST_SECONDS = 0.0005
_BETWEEN_TRANSACTIONS_SECONDS = 0.005


def paced(items: Iterable[T]) -> Iterator[T]:
    """The same items, for a long loop. It gives way after each millisecond of work."""
    due = time.perf_counter() + _WORK_SECONDS
    for item in items:
        yield item
        if time.perf_counter() > due:
            _rest(_REST_SECONDS)
            due = time.perf_counter() + _WORK_SECONDS


def give_way() -> None:
    """Call it between two short transactions of a long job."""
    _rest(_BETWEEN_TRANSACTIONS_SECONDS)


def _rest(seconds: float) -> None:
    # A transaction's locks may be just what a click is waiting for.
    if not connection.in_atomic_block:
        time.sleep(seconds)

"""Making what only a whole log can give, and storing it so that nobody has to again."""

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from django.db import Error as DatabaseError
from django.db import connection, transaction

from games.core.movelog.lengths import heads
from games.models import Game
from games.pacing import step_aside

logger = logging.getLogger(__name__)

_LONG_LOG = 1000

_one_at_a_time = threading.Lock()


@contextmanager
def in_turn(game: Game) -> Iterator[None]:
    """A crowd that wants one long log waits, and then finds what the first of them has stored."""
    # In a transaction, the one whom we waited for might be waiting for our locks.
    if connection.in_atomic_block or game.length < _LONG_LOG:
        yield
        return
    if not _one_at_a_time.acquire(blocking=False):
        step_aside()
        _one_at_a_time.acquire()
    try:
        yield
    finally:
        _one_at_a_time.release()


def keep(game: Game, store: Callable[[], object]) -> None:
    """Store it if that is easy. The reader has its answer, even if the disk is full."""
    if connection.in_atomic_block:  # Its caller decides on the order of locks.
        return
    try:
        with transaction.atomic():
            if heads([game.pk], lock=True):
                store()
    except DatabaseError as error:
        logger.warning("Could not store what was worked out for game %d: %s", game.pk, error)

"""PostgreSQL, with part of the pool kept for moves and sockets.

Requests queue here for the rest. The pool's own wait is short, as it must tell of an outage.
"""

from functools import cache
from typing import Any

from django.db import OperationalError
from django.db.backends.postgresql import base

from config.backends.queueing import Places
from games import pacing

KEPT_CONNECTIONS = 5
"""One for the writer, and one for each of the sockets' database threads. Half the pool at most."""
QUEUE_SECONDS = 30


@cache
def _places_in(pool: Any) -> Places:
    return Places(pool.max_size - min(KEPT_CONNECTIONS, pool.max_size // 2))


class DatabaseWrapper(base.DatabaseWrapper):
    pool: Any

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self._held: Places | None = None
        self.execute_wrappers.append(pacing.after_clicks)

    def get_new_connection(self, conn_params: dict[str, Any]) -> Any:
        if self.pool and pacing.this_thread.duty is pacing.Duty.OTHER:
            places = _places_in(self.pool)
            if not places.take(within=QUEUE_SECONDS):
                raise OperationalError(f"no connection within {QUEUE_SECONDS} s")
            self._held = places
        try:
            return super().get_new_connection(conn_params)
        except BaseException:
            self._give_back()
            raise

    def close(self) -> None:
        try:
            super().close()
        finally:
            self._give_back()

    def _give_back(self) -> None:
        if places := self._held:
            self._held = None
            places.give_back()

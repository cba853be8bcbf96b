"""Password hashing that keeps nobody else waiting."""

import os
import threading
from typing import Any

from django.contrib.auth import hashers
from django.db import connection

from games.pacing import step_aside

# A hash runs beside Python, so enough of them would take every core from the clicks.
_cores = threading.Semaphore(max(1, (os.cpu_count() or 1) - 1))


class PBKDF2PasswordHasher(hashers.PBKDF2PasswordHasher):
    """Django's own hashes, made a few at a time while other requests go ahead."""

    def encode(self, *args: Any, **kwargs: Any) -> str:
        if connection.in_atomic_block:  # Its locks must not wait in a queue.
            return super().encode(*args, **kwargs)
        step_aside()
        with _cores:
            return super().encode(*args, **kwargs)

"""Password hashing that keeps nobody else waiting."""

import os
import threading
from concurrent.futures import ThreadPoolExecutor
from typing import Any
from weakref import WeakValueDictionary

from django.contrib.auth import hashers
from django.db import connection

from games import pacing

# A hash runs beside Python, so enough of them would take every core from the clicks.
CORES = max(1, (os.cpu_count() or 1) - 1)

_threads = ThreadPoolExecutor(CORES, thread_name_prefix="hashes")
_shares: WeakValueDictionary[str, threading.Semaphore] = WeakValueDictionary()
_sharing = threading.Lock()


class PBKDF2PasswordHasher(hashers.PBKDF2PasswordHasher):
    """Django's own hashes. Views have theirs made a few at a time, and addresses take turns."""

    def encode(self, *args: Any, **kwargs: Any) -> str:
        request = pacing.this_request.get()
        if request is None or connection.in_atomic_block:  # Locks must not wait in a queue.
            return super().encode(*args, **kwargs)
        pacing.step_aside()
        with _share_of(request.address):
            return _threads.submit(super().encode, *args, **kwargs).result()


def _share_of(address: str) -> threading.Semaphore:
    """So few of its hashes are in the common line that another address waits for one round."""
    with _sharing:
        return _shares.setdefault(address, threading.Semaphore(CORES))

"""Tells this site's database from any other, a copy of it included.

Nothing stored in it would do, as a copy holds the same. Nor would its URL, which the processes of
one site may spell differently.
"""

import hashlib
import socket
from pathlib import Path

from django.db import connection

_BOOT_ID = Path("/proc/sys/kernel/random/boot_id")


def fingerprint() -> str:
    """The same in every process. It changes when the database's server restarts."""
    facts = _of_file() if connection.vendor == "sqlite" else _of_server()
    return hashlib.sha256(repr(facts).encode()).hexdigest()[:16]


def _of_server() -> tuple[object, ...]:
    # A copy of a whole disk has even the same system identifier, but not the same start.
    with connection.cursor() as cursor:
        cursor.execute("SELECT current_database(), pg_postmaster_start_time()")
        name, started = cursor.fetchone()
    return name, started.timestamp()


def _of_file() -> tuple[object, ...]:
    # Containers that share the file have a kernel in common, but neither a name nor a path.
    machine = _BOOT_ID.read_text() if _BOOT_ID.exists() else socket.gethostname()
    file = Path(connection.settings_dict["NAME"]).stat()
    return machine, file.st_dev, file.st_ino

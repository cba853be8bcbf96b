"""Spares the tests' servers the work that most tests are not about."""

import sqlite3
from contextlib import closing
from pathlib import Path

from filelock import FileLock

from tests.support.server import Server


class Shortcuts:
    """A fast password hash, a tuned Python, and the tables and static files of one first start.

    Every worker of a run is given the same `directory`, and the first to need that start makes it.
    """

    def __init__(self, directory):
        self._first = Server(directory / "first-start", as_shipped=True)
        self.environment = {
            "DJANGO_SETTINGS_MODULE": "tests.support.server_settings",
            "PYTHONPATH": str(Path(__file__).with_name("startup")),
            "STATIC_ROOT": str(self._first.directory / "static"),
        }

    def prepare(self, server):
        with FileLock(self._first.directory / "lock"):
            done = self._first.directory / "done"
            if not done.exists():
                self._first.start().stop()
                done.touch()
            if not server.env.get("DATABASE_URL") and not server.sqlite_file.exists():
                _copy_database(self._first.sqlite_file, server.sqlite_file)


def _copy_database(source, target):
    """Copying the file could leave behind what is still in its write-ahead log."""
    with closing(sqlite3.connect(source)) as original, closing(sqlite3.connect(target)) as copy:
        original.backup(copy)

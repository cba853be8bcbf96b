"""A real `serve` process on a data directory of its own."""

import os
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager
from pathlib import Path

import httpx
import psutil
import psycopg

from games.engine.grid import grid_of
from games.engine.layout import Layout
from tests.support.programs import free_port, wait_until

ROOT = Path(__file__).resolve().parents[2]
# .ci/run names an environment here that has the lowest versions of our dependencies.
MANAGE = (os.environ.get("SERVER_PYTHON", sys.executable), str(ROOT / "manage.py"))
DEFAULTS = {
    "DJANGO_SETTINGS_MODULE": "config.settings",
    # Tests come from one address, click faster than people can, and know where the mines are.
    "RATE_LIMITS": "off",
    "HOLD_SPEED_FACTOR": "0",
    "HOLD_ODDS": "0",
    "PYTHONWARNINGS": "error:The old name:DeprecationWarning",
}


class Server:
    """Use it as a context manager. Keyword arguments are environment variables.

    Under pytest it takes the `Shortcuts`, unless it is to run `as_shipped`.
    """

    shortcuts = None

    def __init__(self, directory, *, flags=(), command=MANAGE, as_shipped=False, **env):
        if as_shipped:
            self.shortcuts = None
        self.directory = Path(directory)
        self.directory.mkdir(parents=True, exist_ok=True)
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.flags, self.command = flags, command
        defaults = DEFAULTS | (self.shortcuts.environment if self.shortcuts else {})
        self.env = {**os.environ, **defaults, "DATA_DIR": str(self.directory), **env}
        self.process = None

    def __enter__(self):
        return self.start()

    def __exit__(self, *exception):
        self.stop()

    def start(self):
        if self.shortcuts:
            self.shortcuts.prepare(self)
        with (self.directory / "server.log").open("a") as log:
            self.process = subprocess.Popen(
                [*self.command, "serve", "--port", str(self.port), *self.flags],
                env=self.env,
                cwd=self.directory,
                stdout=log,
                stderr=log,
            )
        try:
            wait_until(self._is_healthy, seconds=120, what="the server to start")
        except BaseException:
            self.kill()
            raise
        return self

    def stop(self):
        self.process.terminate()
        try:
            self.process.wait(30)
        finally:
            self.kill()

    def kill(self):
        self.process.kill()
        self.process.wait()

    @contextmanager
    def disk_full(self):
        """Every write to a file fails meanwhile."""
        process = psutil.Process(self.process.pid)
        roomy = process.rlimit(psutil.RLIMIT_FSIZE)
        process.rlimit(psutil.RLIMIT_FSIZE, (1, roomy[1]))
        yield
        process.rlimit(psutil.RLIMIT_FSIZE, roomy)

    @property
    def log(self):
        return (self.directory / "server.log").read_text()

    @property
    def sqlite_file(self):
        return self.directory / "minesweeper.sqlite3"

    def manage(self, *arguments, **env):
        """Run a management command on this server's data, and return what it printed."""
        done = subprocess.run(
            [*self.command, *arguments], env={**self.env, **env}, capture_output=True, text=True
        )
        assert done.returncode == 0, done.stderr
        return done.stdout

    def sql(self, statement, *values):
        """Query or change the server's database. Placeholders are `?`."""
        if url := self.env.get("DATABASE_URL"):
            with psycopg.connect(url) as database:
                cursor = database.execute(statement.replace("?", "%s"), values)
                return cursor.fetchall() if cursor.description else []
        with closing(sqlite3.connect(self.sqlite_file, timeout=30)) as database, database:
            return database.execute(statement, values).fetchall()

    def layout(self, game_id):
        """Peek at a dealt game's mines: rows of `*` and `.`."""
        [(rows, cols, mines)] = self.sql(
            "SELECT g.rows, g.cols, COALESCE(g.layout, s.mines) FROM games_game g"
            " LEFT JOIN games_sharedlayout s ON s.id = g.shared_layout_id WHERE g.code = ?",
            game_id,
        )
        return Layout.from_bytes(grid_of(rows, cols), mines).to_lines()

    def plant(self, game_id, lines):
        """Fix the mines of a game that no socket has opened yet."""
        stored = Layout.from_lines(lines).to_bytes()
        self.sql("UPDATE games_game SET layout = ? WHERE code = ?", stored, game_id)

    def _is_healthy(self):
        assert self.process.poll() is None, self.log
        try:
            return httpx.get(f"{self.url}/healthz", trust_env=False, verify=False).is_success
        except httpx.TransportError:
            return False

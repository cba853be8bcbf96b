"""Packs logs for the storm, each time in a process of its own, which may be killed in the middle.

It forks them from one that has loaded Django, as a fresh start would take longer than the work.
"""

import io
import json
import os
import signal
import subprocess
import sys
from itertools import count

from tests.support.server import ROOT

KILLED = -signal.SIGKILL


class Packer:
    """Use it as a context manager."""

    def __init__(self, server):
        self._process = subprocess.Popen(
            [server.command[0], "-m", __name__],
            env=server.env | {"TQDM_DISABLE": "1"},
            cwd=ROOT,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        self._process.communicate()

    def pack(self, game_id=None, *, killed_at=None):
        """Pack one game as it stands, or else run `prune`. Returns the exit code.

        `killed_at` counts deletions of rows: it dies between that one and its commit.
        """
        print(json.dumps([game_id, killed_at]), file=self._process.stdin, flush=True)
        return int(self._process.stdout.readline())


def _serve():
    import django
    from django.core.management import call_command, load_command_class
    from django.db import connection

    django.setup()
    load_command_class("games", "prune")

    from games.core import movelog
    from games.models import Game

    for line in sys.stdin:
        game_id, killed_at = json.loads(line)
        if child := os.fork():
            print(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]), flush=True)
            continue
        with connection.execute_wrapper(_dying_at(killed_at)):
            if game_id:
                movelog.pack_away(Game.objects.get(pk=game_id))
            else:
                call_command("prune", stdout=io.StringIO())
        os._exit(0)


def _dying_at(fatal):
    deletions = count(1)

    def run(execute, statement, *rest):
        result = execute(statement, *rest)
        if statement.startswith('DELETE FROM "games_move"') and next(deletions) == fatal:
            os.kill(os.getpid(), signal.SIGKILL)
        return result

    return run


if __name__ == "__main__":
    _serve()

"""What it costs to record a win: recording_wins.py MODULE PLAYER. Nothing is committed.

It runs on the release's source too, where the module with `record` has another name.
"""

import json
import sys
from importlib import import_module
from statistics import median
from time import process_time

import django

django.setup()

from django.db import connection, transaction  # noqa: E402
from django.utils import timezone  # noqa: E402

from games.models import Best, Game  # noqa: E402

TIMES = 200


def cost(module: str, name: str, *, is_best: bool) -> dict[str, float]:
    """The median CPU time in µs, and SQLite's steps, for a win on Expert."""
    record = import_module(module).record
    win = Game.objects.filter(owner__username=name, difficulty="expert", status="won").latest("pk")
    line = Best.objects.filter(player=win.owner_id, difficulty="expert", period="all")
    win.ended_at, seconds = timezone.now(), []
    steps: list[None] = []
    with transaction.atomic():
        record(win)  # The day's first win is always a best of the day.
        for number in range(TIMES + 1):
            win.time_ms = 30_000 - number if is_best else 10**7
            if number == TIMES:
                connection.connection.set_progress_handler(lambda: steps.append(None), 1)
            started = process_time()
            record(win)
            seconds.append(process_time() - started)
        connection.connection.set_progress_handler(None, 1)
        assert (line.get().time_ms == win.time_ms) == is_best
        transaction.set_rollback(True)
    return {"cpu": median(seconds) * 1e6, "steps": len(steps)}


if __name__ == "__main__":
    module, name = sys.argv[1:]
    print(json.dumps([cost(module, name, is_best=is_best) for is_best in (False, True)]))

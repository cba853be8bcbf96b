"""Plays races on to long logs: python -m benchmarks.server.long_races MOVES ROOM ..."""

import sys

import django

django.setup()

from benchmarks.server import copied_logs, long_logs  # noqa: E402
from games.models import Round  # noqa: E402

if __name__ == "__main__":
    for race in Round.objects.open().filter(room__code__in=sys.argv[2:]):
        first, *others = race.games
        long_logs.lengthen(first.code, int(sys.argv[1]), "playing")
        first.refresh_from_db()
        copied_logs.copy(first, [game.code for game in others])

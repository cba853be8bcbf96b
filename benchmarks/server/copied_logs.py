"""Plays one game's moves in others: python -m benchmarks.server.copied_logs SOURCE GAME ..."""

import sys

import django

django.setup()

from benchmarks.server.long_logs import MOVES_PER_COMMIT, commit  # noqa: E402
from games.core import movelog  # noqa: E402
from games.engine import rules  # noqa: E402
from games.models import Game  # noqa: E402


def copy(source: Game, codes: list[str]) -> None:
    """The others have the source's board, and no move yet."""
    moves, games = movelog.read(source), list(Game.objects.with_seats().filter(code__in=codes))
    before = games[0].initial_state()
    state = before._replace(layout=source.dealt_layout)
    for start in range(0, len(moves), MOVES_PER_COMMIT):
        some = moves[start : start + MOVES_PER_COMMIT]
        state = rules.fold(state, (move.action for move in some))
        for game in games:
            commit(game, some, before, state, source.clock_zero_ms)
        before = state


if __name__ == "__main__":
    copy(Game.objects.get(code=sys.argv[1]), sys.argv[2:])

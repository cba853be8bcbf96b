"""The leaders of the classic boards and of their sum, for the page that the leaderboards open on.

Standard and no-guess wins rank apart, and a small site may have only one kind, so it has both.
"""

from collections.abc import Iterable
from functools import reduce
from operator import or_
from typing import Any, NamedTuple

from django.db.models import Q, QuerySet

from games.engine.difficulty import PRESETS, Difficulty
from games.leaderboards.reading import Leaderboard, Line, lines_from, visible_games
from games.leaderboards.sums import SUM_ORDER, SumLeaderboard, SumLine, sum_line
from games.models import Best, BestSum
from games.models.best import CLASSIC
from games.players.models import Player

LEADERS_SHOWN = 5
_DEALINGS = (False, True)


class Leaders(NamedTuple):
    no_guess: bool
    lines: list[Line]
    own_ms: int | None
    """The viewer's best, if it is not among them. Its rank would take a count of those above."""


class SumLeaders(NamedTuple):
    no_guess: bool
    lines: list[SumLine]
    own: SumLine | None
    """The viewer's. It has no rank unless it is among them."""


class Overview(NamedTuple):
    """Each list has both ways of dealing, and one that is still empty comes last."""

    boards: dict[Difficulty, list[Leaders]]
    sums: list[SumLeaders]


def overview_for(viewer: Player | None) -> Overview:
    rows = viewer.best_sums.filter(flagless=False) if viewer else BestSum.objects.none()
    own = {row.no_guess: sum_line(row, row.player, None) for row in rows}
    return Overview(_boards(viewer, own), _sums(viewer, own))


def _boards(viewer: Player | None, own: dict[bool, SumLine]) -> dict[Difficulty, list[Leaders]]:
    tables = (Leaderboard(key, no_guess).in_order() for key in CLASSIC for no_guess in _DEALINGS)
    leading = Best.objects.filter(_among_the_first(tables)).select_related("player", "game")
    bests = list(leading.order_by(*Leaderboard.order))
    visible = visible_games(viewer, bests)

    def leaders(key: str, no_guess: bool) -> Leaders:
        theirs = [best for best in bests if (best.difficulty, best.no_guess) == (key, no_guess)]
        is_below = no_guess in own and all(best.player != viewer for best in theirs)
        own_ms = own[no_guess].times[key] if is_below else None
        return Leaders(no_guess, lines_from(theirs, visible), own_ms)

    return {
        PRESETS[key]: sorted((leaders(key, no_guess) for no_guess in _DEALINGS), key=_is_empty)
        for key in CLASSIC
    }


def _sums(viewer: Player | None, own: dict[bool, SumLine]) -> list[SumLeaders]:
    tables = (SumLeaderboard(no_guess).in_order() for no_guess in _DEALINGS)
    leading = BestSum.objects.filter(_among_the_first(tables)).select_related("player")
    sums = list(leading.order_by(*SUM_ORDER))

    def leaders(no_guess: bool) -> SumLeaders:
        theirs = [row for row in sums if row.no_guess == no_guess]
        lines = [sum_line(row, row.player, rank) for rank, row in enumerate(theirs, 1)]
        among_them = next((line for line in lines if line.player == viewer), None)
        return SumLeaders(no_guess, lines, among_them or own.get(no_guess))

    return sorted(map(leaders, _DEALINGS), key=_is_empty)


def _among_the_first(tables: Iterable[QuerySet[Any]]) -> Q:
    """One query for the heads of several tables. A window would read all of each."""
    return reduce(or_, (Q(pk__in=table.values("pk")[:LEADERS_SHOWN]) for table in tables))


def _is_empty(leaders: Leaders | SumLeaders) -> bool:
    return not leaders.lines

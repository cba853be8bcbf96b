"""A player's first answers and mistakes, for their download."""

from collections.abc import Iterator, Sequence
from typing import Any

from django.db.models import Q, QuerySet, Value

from games.players.models import Player

ROWS_PER_PIECE = 1000


def puzzle_rows(player: Player) -> Iterator[list[Sequence[object]]]:
    """In pieces, between which nothing is held in the database."""
    yield [("puzzle", "theme", "solved", "game")]
    answered = ("puzzle__code", "puzzle__theme", "is_correct", Value(""))
    yield from _pieces(player.first_answers.values_list("pk", *answered))
    mistakes = player.mistakes.exclude(theme="").annotate(is_solved=Q(due_at__isnull=True))
    yield from _pieces(mistakes.values_list("pk", "code", "theme", "is_solved", "game__code"))


def _pieces(rows: QuerySet[Any, Any]) -> Iterator[list[Sequence[object]]]:
    after = 0
    while piece := list(rows.filter(pk__gt=after).order_by("pk")[:ROWS_PER_PIECE]):
        yield [row[1:] for row in piece]
        after = piece[-1][0]

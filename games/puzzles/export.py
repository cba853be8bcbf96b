"""A player's first answers and mistakes, for their download."""

from collections.abc import Iterator, Sequence

from django.db.models import Q, Value

from games.common.downloads import in_pieces
from games.players.models import Player


def puzzle_rows(player: Player) -> Iterator[list[Sequence[object]]]:
    """In pieces, between which nothing is held in the database."""
    yield [("puzzle", "theme", "solved", "game")]
    answered = ("puzzle__code", "puzzle__theme", "is_correct", Value(""))
    yield from in_pieces(player.first_answers.values_list("pk", *answered))
    mistakes = player.mistakes.exclude(theme="").annotate(is_solved=Q(due_at__isnull=True))
    yield from in_pieces(mistakes.values_list("pk", "code", "theme", "is_solved", "game__code"))

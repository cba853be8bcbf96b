"""A player's races against ghosts, for their download."""

from collections.abc import Iterator, Sequence

from games.ghosts.models import GhostRace
from games.players.models import Player

ROWS_PER_PIECE = 1000


def has_raced(player: Player) -> bool:
    return GhostRace.objects.filter(game__owner=player).exists()


def race_rows(player: Player) -> Iterator[list[Sequence[object]]]:
    """In pieces, between which nothing is held in the database."""
    yield [("game", "ghost")]
    rows = GhostRace.objects.filter(game__owner=player).values_list(
        "pk", "game__code", "source__code"
    )
    after = 0
    while piece := list(rows.filter(pk__gt=after).order_by("pk")[:ROWS_PER_PIECE]):
        yield [row[1:] for row in piece]
        after = piece[-1][0]

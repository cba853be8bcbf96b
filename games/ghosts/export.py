"""A player's races against ghosts, for their download."""

from collections.abc import Iterator, Sequence

from games.common.downloads import in_pieces
from games.ghosts.models import GhostRace
from games.players.models import Player


def has_raced(player: Player) -> bool:
    return GhostRace.objects.filter(game__owner=player).exists()


def race_rows(player: Player) -> Iterator[list[Sequence[object]]]:
    """In pieces, between which nothing is held in the database."""
    yield [("game", "ghost")]
    rows = GhostRace.objects.filter(game__owner=player).values_list(
        "pk", "game__code", "source__code"
    )
    yield from in_pieces(rows)

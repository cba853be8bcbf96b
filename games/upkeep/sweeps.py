"""Keeps games quick to open and to sort, and their logs small."""

from datetime import timedelta

from django.db.models import QuerySet

from games.common import details
from games.common.sweeps import Sweep, ago
from games.core import movelog
from games.models import Game
from games.runtime.isolation import apart

PACKED_AFTER = timedelta(hours=1)


def _games_without_checkpoints() -> QuerySet[Game]:
    return movelog.lacking_checkpoints(Game.objects.open().known())


def _make_checkpoints(games: QuerySet[Game]) -> None:
    movelog.fold_all(games)


def _games_without_details() -> QuerySet[Game]:
    return details.lacking(Game.objects.known().select_related("shared_layout"))


def _games_to_pack() -> QuerySet[Game]:
    return movelog.with_rows(Game.objects.known().filter(ended_at__lt=ago(PACKED_AFTER)))


def _pack(games: QuerySet[Game]) -> None:
    for game in games:
        with apart(f"Packing game {game.pk}"):
            movelog.pack_away(game)


CHECKPOINTS = Sweep("Checkpoints made", _games_without_checkpoints, _make_checkpoints, batch_size=5)
DETAILS = Sweep("Figures filled in", _games_without_details, details.complete, batch_size=50)
OLD_LOGS = Sweep("Ended games packed", _games_to_pack, _pack, batch_size=5)

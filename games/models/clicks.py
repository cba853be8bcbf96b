"""Counting a log's clicks by kind. It is not in `core.movelog`, as results are built below that."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from contextlib import suppress
from typing import NamedTuple

from django.db.models import Count, QuerySet

from games.engine import packing
from games.engine.state import Kind
from games.models.move import Move, PackedLog
from games.pacing import paced


class Clicks(NamedTuple):
    """Those that changed nothing too, so that they add up to `Game.clicks`."""

    opens: int = 0
    flags: int = 0
    """Placed or taken back."""
    chords: int = 0


def count_clicks(lengths: Mapping[int, int]) -> dict[int, Clicks]:
    """For ended games, given their logs' lengths by id. A log that lacks moves is left out."""
    if not lengths:
        return {}
    # Rows first: none is deleted before the packed value that holds it has been committed.
    kinds = _kinds_in(Move.objects.filter(game__in=lengths))
    if short := [pk for pk, length in lengths.items() if kinds[pk].total() != length]:
        for log in PackedLog.objects.filter(game__in=short):
            with suppress(packing.Damaged):
                packed = Counter(row[1] for row in paced(packing.unpack_rows(bytes(log.value))))
                if log.length < lengths[log.pk]:
                    later = Move.objects.filter(game=log.pk, position__gte=log.length)
                    packed += _kinds_in(later)[log.pk]
                kinds[log.pk] = packed
    return {
        pk: Clicks(each[Kind.REVEAL], each[Kind.FLAG] + each[Kind.UNFLAG], each[Kind.CHORD])
        for pk, length in lengths.items()
        if (each := kinds[pk]).total() == length
    }


def _kinds_in(moves: QuerySet[Move]) -> defaultdict[int, Counter[str]]:
    kinds: defaultdict[int, Counter[str]] = defaultdict(Counter)
    for game_id, kind, count in moves.values_list("game", "kind").annotate(count=Count("*")):
        kinds[game_id][kind] = count
    return kinds

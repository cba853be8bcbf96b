"""Filling in the `Details` that a game lacks, for whoever first wants them.

Most games get theirs as they end. Those that do not were given up for a restart, have a long log
or a slow layout, or were stored by an earlier release. A sweep sees to any that nobody opens.
"""

import logging
import math
import time
from collections.abc import Iterable

from django.db import Error as DatabaseError
from django.db import transaction
from django.db.models import Q, QuerySet

from games.common import measuring
from games.common.sweeps import claim
from games.common.updates import update_each
from games.models import Game
from games.models.clicks import Clicks, count_clicks
from games.pacing import paced

logger = logging.getLogger(__name__)


def lacking(games: QuerySet[Game]) -> QuerySet[Game]:
    # Only a game that was dealt and has ended has a 3BV.
    unmeasured = Q(zini=None, bbbv__isnull=False)
    return games.filter(unmeasured | Q(opens=None, clicks__isnull=False))


def complete(games: Iterable[Game], *, until: float = math.inf) -> None:
    """Fill in these copies, and their rows. No layout is begun after `until`, a monotonic time.

    Load them with their `shared_layout`. A figure that is already there is never changed.
    """
    games = list(games)
    uncounted = {game.pk: game.length for game in games if game.opens is None and game.clicks}
    counted = count_clicks(uncounted)
    changes = {}
    for game in paced(games):
        fields = _clicks_of(game, counted)
        if time.monotonic() < until:
            fields |= _measures_of(game)
        if fields:
            vars(game).update(fields)
            changes[game.pk] = fields
    if changes:
        _store(changes)


def _clicks_of(game: Game, counted: dict[int, Clicks]) -> dict[str, int]:
    clicks = Clicks() if game.clicks == 0 else counted.get(game.pk)
    return clicks._asdict() if clicks and game.opens is None else {}


def _measures_of(game: Game) -> dict[str, int]:
    layout = game.dealt_layout if game.zini is None and game.bbbv is not None else None
    measures = measuring.patiently(layout) if layout else None
    return measures._asdict() if measures else {}


def _store(changes: dict[int, dict[str, int]]) -> None:
    """If that is easy. The reader has its answer, even if the disk is full."""
    try:
        with transaction.atomic():
            free = claim(Game.objects.filter(pk__in=changes))
            update_each(Game, {pk: changes[pk] for pk in free})
    except DatabaseError as error:
        logger.warning("The figures of %d games were not stored: %s", len(changes), error)

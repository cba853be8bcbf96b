"""Finds games that are being played, although `last_move_at` has no index.

Most are among the newest rows, which the primary key finds. The rest are found by a scan of the
index of open games, which is rare because it also walks every game that was left unfinished.
"""

import time
from collections.abc import Collection
from datetime import timedelta

from django.db.models import Exists, Max, OuterRef, Q
from django.utils import timezone

from games.engine.state import Status
from games.models import Game, Seat
from games.models.game import GameQuerySet
from games.models.modes import modes_with
from games.players.models import Ids, Visibility

IDLE = timedelta(seconds=60)
SCAN_SECONDS = 10
NEWEST_ROWS = 500
PUBLIC_GAMES = 24
FRIENDS_GAMES = 200


class Finder:
    def __init__(self) -> None:
        self._scanned: list[int] = []
        self._next_scan = 0.0

    def find(self, friend_ids: "Collection[int] | Ids") -> tuple[list[int], list[int]]:
        """The ids of public games, and of games that any of these players is in."""
        if time.monotonic() >= self._next_scan:
            everything = _in_progress().open()
            # With some to spare, as many will end before the next scan.
            self._scanned = _longest(_public(everything), 4 * PUBLIC_GAMES)
            self._scanned += _longest(_joined_by(friend_ids, everything), FRIENDS_GAMES)
            self._next_scan = time.monotonic() + SCAN_SECONDS
        newest = Game.objects.aggregate(newest=Max("pk", default=0))["newest"]
        likely = _in_progress().filter(
            Q(pk__in=self._scanned) | Q(pk__range=(newest - NEWEST_ROWS, newest))
        )
        owned = _in_progress().open().filter(owner__in=friend_ids)
        of_friends = _longest(owned, FRIENDS_GAMES)
        of_friends += _longest(_joined_by(friend_ids, likely), FRIENDS_GAMES - len(of_friends))
        return _longest(_public(likely), PUBLIC_GAMES), of_friends


def _in_progress() -> GameQuerySet:
    games = Game.objects.filter(status=Status.PLAYING, last_move_at__gt=timezone.now() - IDLE)
    listed = games.known().exclude(mode__in=modes_with(is_listed=False))
    return listed.exclude(visibility=Visibility.PRIVATE)


def _public(games: GameQuerySet) -> GameQuerySet:
    """Not an access rule. Even an open race stays out: its racers could copy from the lobby."""
    return games.filter(shared_layout=None, visibility=Visibility.PUBLIC)


def _joined_by(player_ids: "Collection[int] | Ids", games: GameQuerySet) -> GameQuerySet:
    seats = Seat.objects.filter(game=OuterRef("pk"), player__in=player_ids, is_vacated=False)
    return games.filter(Exists(seats), mode__in=modes_with(is_team=True))


def _longest(games: GameQuerySet, limit: int) -> list[int]:
    # Most boards are given up within a few moves, so these are the ones that will last.
    return list(games.order_by("-length", "-pk").values_list("pk", flat=True)[:limit])

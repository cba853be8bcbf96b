"""A profile's totals: a stored tally of the older games, and the few that have ended since.

Whoever looks brings the tally up to date, so ending a game costs nothing more.
"""

import logging
from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from datetime import UTC, datetime
from threading import Lock
from typing import Any
from weakref import WeakValueDictionary

from django.db import Error as DatabaseError

from games.accounts.totals import Totals
from games.engine.difficulty import PRESETS
from games.engine.state import Status
from games.models import History, Standing, Tally
from games.models.game import TALLIED_FIELDS
from games.models.history import settled_before
from games.models.modes import traits_of
from games.pacing import paced, step_aside
from games.players.models import Player, Visibility

logger = logging.getLogger(__name__)

MOST_UNTALLIED = 100
GAMES_PER_READ = 500

_COUNTED = (Standing.CLEAR, Standing.RELEASED)
_BEFORE_ANY_GAME = (datetime.fromtimestamp(0, UTC), 0)

_catching_up: "WeakValueDictionary[int, Lock]" = WeakValueDictionary()


def key_of(difficulty: str, no_guess: bool) -> str:
    return f"{difficulty} no-guess" if no_guess else difficulty


def totals_of(player: Player, visibilities: Sequence[Visibility]) -> dict[str, Totals]:
    """By `key_of`, over the games with one of these audiences, which begin with the widest."""
    if not visibilities:
        return {}
    count = _Count(player, visibilities)
    games = count.next_games(MOST_UNTALLIED + 1)
    if len(games) <= MOST_UNTALLIED:
        count.add(games)
        return count.totals
    if games[-1].ended_at < settled_before():
        with _alone_with(player):
            count = _Count(player, visibilities)
            if count.add_all(before=settled_before()):
                count.store()
    count.add_all()
    return count.totals


@contextmanager
def _alone_with(player: Player) -> Iterator[None]:
    """Of many who come at once, one does the work. No other page waits for any of them."""
    step_aside()
    with _catching_up.setdefault(player.pk, Lock()):
        yield


class _Count:
    """It begins where the stored tally ends, unless a game has since changed under that."""

    def __init__(self, player: Player, visibilities: Sequence[Visibility]) -> None:
        self._player, self._visibilities = player, visibilities
        # Read before any game, so that a change from here on voids what is stored.
        revisions = History.objects.filter(player=player).values_list("revision", flat=True)
        self._revision = revisions.first() or 0
        tally = player.tallies.filter(audience=visibilities[-1], revision=self._revision).first()
        self._last = (tally.last_ended_at, tally.last_game_id) if tally else _BEFORE_ANY_GAME
        figures = tally.figures if tally else {}
        self.totals = defaultdict(Totals, {key: Totals(**each) for key, each in figures.items()})

    def next_games(self, most: int, before: datetime | None = None) -> list[Any]:
        """Counted or not, so that the tally also moves past those that it leaves out."""
        ended_at, pk = self._last
        games = self._player.games.filter(ended_at__gte=ended_at)
        if before:
            games = games.filter(ended_at__lt=before)
        in_order = games.exclude(ended_at=ended_at, pk__lte=pk).order_by("ended_at", "pk")
        return list(paced(in_order.values_list("pk", *TALLIED_FIELDS, named=True)[:most]))

    def add_all(self, before: datetime | None = None) -> bool:
        """Returns whether there were any."""
        start = self._last
        while games := self.next_games(GAMES_PER_READ, before):
            self.add(games)
        return self._last != start

    def add(self, games: list[Any]) -> None:
        for game in paced(games):
            self._last = game.ended_at, game.pk
            is_seen = game.visibility in self._visibilities and traits_of(game.mode).ranks
            # Only a game that was dealt has a 3BV.
            if not (is_seen and game.difficulty in PRESETS and game.bbbv is not None):
                continue
            totals = self.totals[key_of(game.difficulty, game.no_guess)]
            is_win = game.status == Status.WON
            totals.add_result(is_win=is_win)
            if is_win and not (game.was_paused or game.hinted) and game.standing in _COUNTED:
                totals.add_time(game.ended_at, game.time_ms, game.bbbv, game.clicks)

    def store(self) -> None:
        for totals in self.totals.values():
            totals.times.sort()  # It spares each reader most of the work of a median.
        tally = Tally(
            player=self._player,
            audience=self._visibilities[-1],
            revision=self._revision,
            last_ended_at=self._last[0],
            last_game_id=self._last[1],
            figures={key: vars(totals) for key, totals in self.totals.items()},
        )
        try:
            Tally.objects.bulk_create(
                [tally],
                update_conflicts=True,
                unique_fields=["player", "audience"],
                update_fields=["revision", "last_ended_at", "last_game_id", "figures"],
            )
        except DatabaseError as error:  # A full disk must not keep anybody from reading.
            logger.warning("A profile's tally was not stored: %s", error)

"""Finds a page of a history. Only the database goes through all of the games, in one index.

A page begins next to a game rather than at a number, so a late one costs no more than the first,
and games that end meanwhile shift nothing.
"""

import time
from dataclasses import dataclass
from functools import cached_property
from itertools import chain
from typing import Any, NamedTuple, TypeAlias

from django.db.models import Case, Exists, Expression, F, FloatField, OuterRef, Q, QuerySet, When
from django.db.models.functions import Coalesce

from games import access
from games.accounts.history.columns import DATE, Column
from games.accounts.history.forms import Search
from games.accounts.history.sources import own_games, team_games
from games.common import details
from games.models import Game, SharedLayout
from games.pacing import paced
from games.players.models import Player

GAMES_PER_PAGE = 25
# How long a view may spend on figures that have yet to be filled in.
FILLING_SECONDS = 1.0
_GAMES_PER_FILLING = 50
_MOST_FILLED = 5000
_BEYOND_ANY_FIGURE = 1e15

Key: TypeAlias = tuple[Any, ...]
"""A game's place in the order. It ends with its id."""


class Page(NamedTuple):
    games: list[Game]
    has_previous: bool
    has_next: bool


@dataclass
class Listing:
    player: Player
    viewer: Player | None
    search: Search

    def fill_in(self) -> bool:
        """The figures that the search goes by. Returns False if that takes more than this view."""
        if not any(column.may_be_lacking for column in self.search.columns):
            return True
        found = (details.lacking(games).values_list("pk", flat=True) for games in self._chosen)
        ids = list(chain.from_iterable(each[:_MOST_FILLED] for each in found))
        for start in range(0, len(ids), _GAMES_PER_FILLING):
            some = Game.objects.filter(pk__in=ids[start : start + _GAMES_PER_FILLING])
            details.complete(paced(some.select_related("shared_layout")), until=self._deadline)
            if time.monotonic() >= self._deadline:
                return False
        return len(ids) < _MOST_FILLED

    def place_of(self, code: str) -> Key | None:
        """None unless that game is in the list, or its place would tell of a hidden game."""
        if not code.isalnum():
            return None
        for games in self._sorted:
            for key in games.filter(code=code).values_list(*self._key_names):
                return key if self._visible([key]) else None
        return None

    def page(self, beside: Key | None = None, *, backwards: bool = False) -> Page:
        """The first, or the one after a place. Going `backwards`, the one before it."""
        found = self._following(beside, is_descending=self.search.is_descending != backwards)
        games, has_more = found[:GAMES_PER_PAGE], len(found) > GAMES_PER_PAGE
        if backwards and not has_more:
            return self.page()
        details.complete(games, until=self._deadline)
        if backwards:
            return Page(games[::-1], has_previous=True, has_next=True)
        return Page(games, has_previous=beside is not None, has_next=has_more)

    def count(self) -> int | None:
        """Only for the player. For anybody else, every co-op game would have to be looked at."""
        if self.viewer != self.player:
            return None
        return sum(games.count() for games in self._sorted)

    def _following(self, place: Key | None, *, is_descending: bool) -> list[Game]:
        """A page and one game more, if there are so many."""
        names, wanted = self._key_names, GAMES_PER_PAGE + 1
        order = [f"-{name}" if is_descending else name for name in names]
        beyond = _beyond(names, place, is_descending) if place else Q()
        *own, teams = (
            games.filter(beyond).order_by(*order).values_list(*names) for games in self._sorted
        )
        # `access` may turn down any number of a team's games.
        candidates = chain(*(each[:wanted] for each in own), paced(teams.iterator()))
        keys = sorted(candidates, reverse=is_descending)
        found: list[Game] = []
        for start in range(0, len(keys), wanted):
            found += self._visible(keys[start : start + wanted])
            if len(found) >= wanted:
                break
        return found

    def _visible(self, keys: list[Key]) -> list[Game]:
        games = Game.objects.with_seats().in_bulk([key[-1] for key in keys])
        in_order = (games[key[-1]] for key in keys if key[-1] in games)
        return access.visible_among(self.viewer, in_order)

    @cached_property
    def _deadline(self) -> float:
        return time.monotonic() + FILLING_SECONDS

    @property
    def _key_names(self) -> tuple[str, ...]:
        return ("ended_at", "pk") if self.search.order is DATE else ("place", "ended_at", "pk")

    @cached_property
    def _chosen(self) -> list[QuerySet[Game]]:
        """By all but their figures. The last part has the teams' games."""
        visibilities = access.visibilities_open_to(self.viewer, self.player)
        own = own_games(self.player, visibilities)
        if self.viewer != self.player:
            own = [games.exclude(shared_layout__in=self._layouts_kept_back) for games in own]
        left = self.player.seats.filter(is_alone=False, is_vacated=True).values("game")
        teams = team_games(self.player, visibilities).exclude(pk__in=left)
        return [games.filter(self.search.condition) for games in (*own, teams)]

    @cached_property
    def _sorted(self) -> list[QuerySet[Game]]:
        """Within the ranges, and each with its `place`. Those without one are last either way."""
        values, bounds = {}, Q()
        for figure, least, most in self.search.ranges:
            name = f"{figure.name}_value"
            values[name] = self._value_of(figure)
            for lookup, bound in ("gte", least), ("lte", most):
                if bound is not None:
                    bounds &= Q((f"{name}__{lookup}", bound))
        parts = [games.alias(**values).filter(bounds) for games in self._chosen]
        if self.search.order is DATE:
            return parts
        last = -1.0 if self.search.is_descending else _BEYOND_ANY_FIGURE
        place = Coalesce(self._value_of(self.search.order), last, output_field=FloatField())
        return [games.annotate(place=place) for games in parts]

    def _value_of(self, column: Column) -> Expression | F:
        """A withheld figure is no figure, to every filter and order."""
        if not column.tells_of_layout:
            return column.value
        sealed = access.layouts_in_play().filter(open_to_finishers=False)
        return Case(When(shared_layout__in=sealed, then=None), default=column.value)

    @property
    def _layouts_kept_back(self) -> QuerySet[SharedLayout]:
        """From a viewer who is not the player: a race until it ends, and an unplayed daily."""
        if self.viewer is None:
            return access.layouts_in_play()
        tries = Game.objects.ended().filter(owner=self.viewer, shared_layout=OuterRef("pk"))
        return access.layouts_in_play().exclude(Exists(tries), open_to_finishers=True)


def _beyond(names: tuple[str, ...], place: Key, is_descending: bool) -> Q:
    """Compares as tuples do. The first part alone is a range that an index can use."""
    past = "lt" if is_descending else "gt"
    (name, *others), (value, *rest) = names, place
    if not others:
        return Q((f"{name}__{past}", value))
    is_past = Q((f"{name}__{past}", value)) | _beyond(tuple(others), tuple(rest), is_descending)
    return Q((f"{name}__{past}e", value)) & is_past

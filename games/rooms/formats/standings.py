"""How far each racer has come, and the order that puts them in."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import NamedTuple, TypeAlias

from games.core import movelog, wire
from games.core.shapes import GameLink
from games.engine import rules
from games.engine.grid import Cell
from games.engine.layout import Layout
from games.engine.state import State, Status
from games.models import Game, Round
from games.models.shapes import Placing
from games.pacing import paced
from games.rooms.shapes import RaceLine


class Racer(NamedTuple):
    game: Game
    opened: int
    """Safe cells, beyond the opening."""
    progress: int
    """The same in per cent. All start at 0, so a rival's bar does not give the opening's size."""
    mines_hit: int

    @property
    def merit(self) -> tuple[int, int]:
        """Lower is better: finishers by time, the rest by progress, and last whoever left."""
        if self.game.status == Status.WON:
            return 0, self.game.time_ms or 0
        return 2 if self.game.entry.has_left else 1, -self.opened


Results: TypeAlias = list[tuple[int, Racer]]


class Field:
    """The places of all who raced a round."""

    def __init__(self, places: Iterable[int]) -> None:
        self._places = sorted(places)

    def beaten_by(self, place: int) -> int:
        return len(self._places) - bisect_right(self._places, place)

    def placing(self, place: int, racer: Racer) -> Placing | None:
        """None if there was nobody to beat."""
        places = self._places
        if len(places) == 1 and racer.game.status != Status.WON:
            return None
        equals = bisect_right(places, place) - bisect_left(places, place)
        return {"place": place, "of": len(places), "is_shared": equals > 1}


class Tracker:
    """Remembers each game's state, so that asking again reads only the moves made since."""

    def __init__(self) -> None:
        self._folds: dict[int, movelog.Fold] = {}
        self._links: dict[int, GameLink] = {}

    def link(self, game: Game) -> GameLink:
        """Reversing an address costs more than the rest of a racer's line."""
        if game.pk not in self._links:
            self._links[game.pk] = wire.link(game)
        return self._links[game.pk]

    def racers(self, games: Iterable[Game]) -> list[Racer]:
        games = list(games)
        self._folds = movelog.fold_all(games, self._folds)
        self._links = {pk: link for pk, link in self._links.copy().items() if pk in self._folds}
        return racers_of(games, self._folds)


def racers_of(games: list[Game], folds: Mapping[int, movelog.Fold]) -> list[Racer]:
    # A racer whose log is damaged counts as not having begun, and the others race on.
    states = (folds[g.pk].state if g.pk in folds else g.initial_state() for g in games)
    return list(paced(map(_racer, games, states)))


def placed(racers: list[Racer]) -> Results:
    """Best first, each with a place from 1. Equals share theirs."""
    ordered = sorted(racers, key=lambda racer: racer.merit)
    merits = [racer.merit for racer in ordered]
    return [(1 + bisect_left(merits, racer.merit), racer) for racer in ordered]


def was_contested(results: Results) -> bool:
    """Whether anybody opened a cell, or all but one conceded."""
    stayed = sum(not racer.game.entry.has_left for _, racer in results)
    return any(racer.opened for _, racer in results) or stayed == 1 < len(results)


def described(round_: Round, games: list[Game], tracker: Tracker) -> list[RaceLine]:
    """The `standings` of the wire."""
    if round_.closed_at:
        in_order = sorted(games, key=lambda game: game.entry.place or 0)
        lines = [(g, g.entry.place, g.entry.progress, g.entry.mines_hit) for g in in_order]
    else:
        racers = placed(tracker.racers(games))
        lines = [(r.game, place, r.progress, r.mines_hit) for place, r in racers]
    return [_standing(tracker.link(line[0]), *line) for line in paced(lines)]


def catch_up(games: list[Game]) -> None:
    """Bring these copies up to date with the moves made, far faster than reading them again."""
    by_id = {game.pk: game for game in games}
    stored = Game.objects.filter(pk__in=by_id).values_list("pk", "length", "status", "time_ms")
    for pk, length, status, time_ms in stored:
        by_id[pk].length, by_id[pk].status, by_id[pk].time_ms = length, status, time_ms


def _racer(game: Game, state: State) -> Racer:
    shared = game.shared_layout
    opening_size = _opening_size(state.layout, shared.opening) if shared and state.layout else 0
    to_open = game.rows * game.cols - game.mines - opening_size
    opened = state.opened.bit_count() - opening_size
    return Racer(game, opened, 100 * opened // to_open, state.hit.bit_count())


@lru_cache(maxsize=256)
def _opening_size(layout: Layout, opening: Cell) -> int:
    start = State(layout.grid, layout.mines.bit_count(), layout=layout)
    return rules.reveal(start, opening).opened.bit_count()


def _standing(
    link: GameLink, game: Game, place: int | None, progress: int, mines_hit: int
) -> RaceLine:
    seat = game.roster[0]
    return {
        "place": place,
        "player": seat.username,
        "name": seat.name,
        "status": game.status,
        "has_left": game.entry.has_left,
        "progress": progress,
        "mines_hit": mines_hit,
        "time_ms": game.time_ms if game.status == Status.WON else None,
        "rating_change": game.entry.rating_change,
        "game": link,
    }

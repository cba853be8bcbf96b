"""How far each racer has come, and the order that puts them in."""

from collections.abc import Iterable
from typing import NamedTuple

from games.core import movelog
from games.engine import rules
from games.engine.state import State, Status
from games.models import Game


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


class _Fold(NamedTuple):
    length: int
    state: State
    opening_size: int


class Tracker:
    """Remembers each game's state, so that asking again reads only the moves made since."""

    def __init__(self) -> None:
        self._folds: dict[int, _Fold] = {}

    def racers(self, games: Iterable[Game]) -> list[Racer]:
        games = list(games)
        self._folds = {game.pk: self._advanced(game) for game in games}
        return [_racer(game, self._folds[game.pk]) for game in games]

    def _advanced(self, game: Game) -> _Fold:
        fold = self._folds.get(game.pk)
        if fold is None:
            start = game.initial_state()
            fold = _Fold(0, start, start.opened.bit_count())
        moves = movelog.read(game, fold.length)
        state = rules.fold(fold.state, (move.action for move in moves))
        return fold._replace(length=fold.length + len(moves), state=state)


def placed(racers: list[Racer]) -> list[tuple[int, Racer]]:
    """Best first, each with a place from 1. Equals share theirs."""
    ordered = sorted(racers, key=lambda racer: racer.merit)
    return [(1 + sum(other.merit < racer.merit for other in racers), racer) for racer in ordered]


def _racer(game: Game, fold: _Fold) -> Racer:
    to_open = game.rows * game.cols - game.mines - fold.opening_size
    opened = fold.state.opened.bit_count() - fold.opening_size
    return Racer(game, opened, 100 * opened // to_open, fold.state.hit.bit_count())

"""A game's state: its checkpoint, and the few moves since."""

from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from typing import NamedTuple

from django.db.models import F
from django.db.models.functions import Coalesce

from games.core.movelog import caching, checkpoints, reading
from games.engine import checkpoint, rules
from games.engine.state import LoggedMove, State
from games.errors import Refusal
from games.models import Game
from games.models.game import GameQuerySet
from games.pacing import paced

_SET_BY_MOVES = (
    *("length", "last_move_at", "status", "clock_zero_ms", "layout", "ended_at", "time_ms"),
    *("bbbv", "solved_bbbv", "clicks", "flagless", "was_paused", "hinted", "review_due_at"),
    *("zini", "openings", "islands", "opens", "flags", "chords"),
)


class Fold(NamedTuple):
    """The state after a log's first `length` moves."""

    length: int
    state: State
    tail: list[LoggedMove]
    """The last of those moves: the ones that had to be read."""


def state_of(game: Game) -> State:
    return fold(game).state


def fold(game: Game) -> Fold:
    """At the length of this copy of the game. One that a checkpoint has passed is moved on too."""
    start = _start(game, checkpoints.fetch(_long_enough([game])))
    return _played(start, reading.read(game, start.length))


def fold_all(games: Iterable[Game], known: Mapping[int, Fold] | None = None) -> dict[int, Fold]:
    """By game id, going on from the `known` folds. A game that `fold` refuses is left out."""
    games, known = list(games), known or {}
    starts = {game.pk: known[game.pk] for game in games if _is_near(known.get(game.pk), game)}
    others = [game for game in games if game.pk not in starts]
    stored = checkpoints.fetch(_long_enough(others))
    for game in others:
        with suppress(Refusal):
            starts[game.pk] = _start(game, stored)
    lengths = {game_id: start.length for game_id, start in starts.items()}
    tails = reading.read_all((game for game in games if game.pk in starts), lengths)
    return {game_id: _played(starts[game_id], tail) for game_id, tail in paced(tails.items())}


def lacking_checkpoints(games: GameQuerySet) -> GameQuerySet:
    """Those of the games that would take a long fold. An earlier release stored no checkpoints."""
    unfolded = F("length") - Coalesce("checkpoint__length", 0)
    return games.alias(unfolded=unfolded).filter(unfolded__gte=checkpoints.EVERY)


def make_checkpoints(games: GameQuerySet) -> None:
    """Call it before taking a lock under which these games will be folded."""
    fold_all(lacking_checkpoints(games).select_related("shared_layout"))


def _long_enough(games: Collection[Game]) -> list[int]:
    return [game.pk for game in games if game.length >= checkpoints.EVERY]


def _is_near(start: Fold | None, game: Game) -> bool:
    if start is None or (start.state.layout is None and game.layout is not None):
        return False
    return 0 <= game.length - start.length < checkpoints.EVERY


def _played(start: Fold, tail: list[LoggedMove]) -> Fold:
    state = rules.fold(start.state, (move.action for move in tail))
    return Fold(start.length + len(tail), state, tail)


def _start(game: Game, stored: Mapping[int, tuple[int, bytes]]) -> Fold:
    """A fold near the end of the log. If the stored checkpoints have none, one is made."""
    if _is_near(start := _loaded(game, stored), game):
        return start
    with caching.in_turn(game):
        if _is_near(start := _loaded(game, checkpoints.fetch([game.pk])), game):
            return start
        actions = (move.action for move in reading.stream(game, start.length))
        state = rules.fold(start.state, actions)
        made = game.pk, game.length, checkpoint.dump(state)
        caching.keep(game, lambda: checkpoints.store([made]))
    return Fold(game.length, state, [])


def _loaded(game: Game, stored: Mapping[int, tuple[int, bytes]]) -> Fold:
    """The game's checkpoint if it has one that can be used, or else its beginning."""
    length, value = stored.get(game.pk, (0, b""))
    if length > game.length:
        try:
            game.refresh_from_db(fields=_SET_BY_MOVES)
        except Game.DoesNotExist:
            raise reading.why_unread(game) from None
    beginning = game.initial_state()
    state = checkpoint.load(beginning, value) if length <= game.length else None
    return Fold(length, state, []) if state else Fold(0, beginning, [])

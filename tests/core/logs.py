"""Games with long logs, for the tests of checkpoints and packing."""

from games.engine import rules
from games.engine.grid import first
from games.engine.state import Action, Kind
from games.models import Move
from tests.support.games import play


def toggled(game, moves, *, at_a_time=None):
    """The game after so many flags have been placed on a mine, or lifted."""
    cell, start = first(game.dealt_layout.mines), game.length
    kinds = Kind.UNFLAG, Kind.FLAG
    actions = [Action(kinds[n % 2], cell, 10 * n) for n in range(start, start + moves)]
    for done in range(0, moves, at_a_time or moves):
        game = play(game, *actions[done : done + (at_a_time or moves)])
    return game


def rows_of(game):
    """Its log, read without the module that is being tested."""
    rows = Move.objects.filter(game=game).order_by("position")
    return [(r.client_id, Action(Kind(r.kind), r.cell, r.elapsed_ms, r.seat, r.seen)) for r in rows]


def whole_fold(game):
    return rules.fold(game.initial_state(), (action for _, action in rows_of(game)))

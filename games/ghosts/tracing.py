"""What a race takes from a win's log. Other processes import this: no Django."""

from collections.abc import Iterable

from games.engine import packing, rules
from games.engine.grid import each
from games.engine.state import Action, Kind, LoggedMove, State, Status
from games.replays.retracing import Beginning

# Every safe cell of an Expert board is a step of its own.
MAX_STEPS = 500


def steps_ms(start: State, actions: Iterable[Action]) -> list[int]:
    """When a win had opened each further share of the safe cells.

    The steps depend on the board's size alone: an entry for each click would give away the 3BV.
    """
    safe = start.grid.size - start.mines
    steps = min(safe, MAX_STEPS)
    state = start
    times: list[int] = []
    for action in actions:
        state = rules.play(state, action).state
        reached = state.opened.bit_count() * steps // safe
        times += [action.elapsed_ms] * (reached - len(times))
    return times


def opening(start: State, actions: Iterable[Action]) -> Beginning | None:
    """The cells that a win's first click opened, with no flag. None if that click won."""
    state = start
    for action in actions:
        state = rules.play(state, action).state
        if state.opened:
            break
    if state.status is not Status.PLAYING:
        return None
    assert state.layout
    # Only a flag can have kept the opening from these, so one must stand there for that click.
    dams = list(each(state.grid.spread(state.opened & state.layout.empty) & ~state.opened))
    clicks = [
        *(Action(Kind.FLAG, cell) for cell in dams),
        Action(Kind.REVEAL, action.cell),
        *(Action(Kind.UNFLAG, cell) for cell in dams),
    ]
    packed = packing.pack([LoggedMove("", click) for click in clicks])
    return Beginning(packed, len(clicks), rules.fold(start, clicks), 0)

"""The moves that a retry begins with. Other processes import this: no Django."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from games.engine import packing, rules
from games.engine.grid import Cell, Cells, each
from games.engine.state import Action, Kind, LoggedMove, State, Status

# Play opens or flags each cell once. This leaves room to change one's mind about every flag.
CLICKS_PER_CELL = 2
SPARE_CLICKS = 1000


class Beginning(NamedTuple):
    packed: bytes
    length: int
    state: State
    elapsed_ms: int


def beginning(
    start: State, actions: Iterable[Action], move: int, opening: Cell | None, was_lost: bool
) -> Beginning | None:
    """The clicks that had an effect, as one player's. None if there is nothing to play on from.

    They reach at least the opening, since the mines are fixed and a different first click might
    not be safe, and they stop short of the move that ended the game.
    """
    state = reached = start
    clicks = [] if opening is None else [Action(Kind.REVEAL, opening)]
    action = None
    for position, action in enumerate(actions):
        if position < move or not state.opened:
            state, changed = rules.play(state, action)
            if changed and not state.ended:
                clicks.append(Action(action.kind, action.cell, action.elapsed_ms))
                reached = state
    if reached.layout is None or reached.status is not Status.PLAYING:
        return None

    misleading = _beside_a_fatal_chord(start, action) if was_lost and action else 0
    clicks += _on_each(Kind.UNFLAG, reached.flags & misleading, reached.elapsed_ms)
    # Mines that a team or a racer had survived stay hit. The next one ends the game.
    blank = State(start.grid, start.mines, reached.hit.bit_count() + 1, reached.layout)
    if len(clicks) > CLICKS_PER_CELL * start.grid.size + SPARE_CLICKS:
        goal = reached._replace(flags=reached.flags & ~misleading)
        clicks = list(_straight_to(goal, blank, clicks))
    packed = packing.pack([LoggedMove("", click) for click in clicks])
    return Beginning(packed, len(clicks), rules.fold(blank, clicks), reached.elapsed_ms)


def _beside_a_fatal_chord(start: State, last: Action) -> Cells:
    """The safe cells there. A flag left on one would lose the copy the same way."""
    if start.layout is None or last.kind is not Kind.CHORD or last.cell is None:
        return 0
    return start.grid.neighbours(last.cell) & start.layout.safe


def _straight_to(goal: State, blank: State, clicks: list[Action]) -> Iterator[Action]:
    """At most two clicks a cell that reach the same board: cells open in their old order."""
    assert goal.layout is not None
    grid, uncovered = goal.grid, goal.opened | goal.hit
    # Only a flag can have kept an opening from these, so one must stand there again.
    dams = grid.spread(goal.opened & goal.layout.empty) & ~goal.opened
    yield from _on_each(Kind.FLAG, dams, 0)
    state = blank._replace(flags=dams)
    for click in clicks:
        if click.kind in (Kind.REVEAL, Kind.CHORD) and click.cell is not None:
            aimed_at = grid.neighbours(click.cell) if click.kind is Kind.CHORD else 1 << click.cell
            for reveal in _on_each(Kind.REVEAL, aimed_at & uncovered, click.elapsed_ms):
                state, changed = rules.play(state, reveal)
                if changed:
                    yield reveal
    yield from _on_each(Kind.UNFLAG, dams & ~goal.flags, goal.elapsed_ms)
    yield from _on_each(Kind.FLAG, goal.flags & ~dams, goal.elapsed_ms)


def _on_each(kind: Kind, cells: Cells, elapsed_ms: int) -> list[Action]:
    return [Action(kind, cell, elapsed_ms) for cell in each(cells)]

"""The cells that a player could open at no risk, by the rule that a beginner learns first.

The rule reads only the open numbers and the mines that were hit. Until nothing changes:

- a number with no hidden cell to spare has mines on all of them;
- a number whose mines are all known has none on its other neighbours.

It never reads a flag, the count of mines, two numbers together, or a number that is not open.
"""

from typing import NamedTuple

from games.engine.grid import Cells
from games.engine.state import State


class Lookahead(NamedTuple):
    """Play only ever adds to each of these, so they keep cells that have since been opened."""

    mines: Cells = 0
    safe: Cells = 0
    within_reach: Cells = 0
    """The safe cells, and whatever they would open."""


NOTHING = Lookahead()


def look_ahead(state: State, earlier: Lookahead = NOTHING) -> Lookahead:
    """`earlier`, from any earlier state of the same game, saves work and changes no answer."""
    layout, opened, spread = state.layout, state.opened, state.grid.spread
    if layout is None:
        return earlier
    mines, safe = earlier.mines | state.hit, earlier.safe | opened
    # The layout stands in for counting. A number has a cell to spare exactly when it touches an
    # unproved safe cell, and lacks a mine exactly when it touches an unproved mine.
    while True:
        full = opened & ~spread(layout.safe & ~safe)
        mines |= spread(full) & layout.mines
        satisfied = opened & ~spread(layout.mines & ~mines)
        proved = spread(satisfied) & layout.safe & ~safe
        if not proved:
            break
        safe |= proved
    unreached = state.grid.everything & ~(earlier.within_reach | opened)
    reached = state.grid.flood(safe & unreached, through=layout.empty, within=unreached)
    return Lookahead(mines, safe, earlier.within_reach | reached)

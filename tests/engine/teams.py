"""Random games of several seats, for tests that compare a summary with the whole history."""

from hypothesis import strategies as st

from games.engine import rules
from games.engine.grid import cells_of, grid_of
from games.engine.layout import Layout
from games.engine.state import CLICKS, Action, Kind, State

SEATS = 3
_KINDS = (*CLICKS * 4, *[Kind.FLAG, Kind.UNFLAG] * 4, Kind.PAUSE, Kind.RESUME, Kind.HINT)


@st.composite
def team_games(draw):
    """The first state, and legal moves from it."""
    grid = grid_of(draw(st.integers(2, 7)), draw(st.integers(2, 7)))
    cells = st.integers(0, grid.size - 1)
    mines = draw(st.sets(cells, min_size=1, max_size=grid.size - 1))
    layout = Layout(grid, cells_of(mines))
    start = state = State(grid, len(mines), draw(st.integers(1, 20)), layout, cooperative=True)
    tries = st.tuples(st.sampled_from(_KINDS), cells, st.integers(0, SEATS - 1), st.integers(0, 6))
    actions = []
    for time, (kind, cell, seat, lag) in enumerate(draw(st.lists(tries, min_size=20, max_size=80))):
        action = Action(kind, cell if kind in CLICKS else None, time, seat, max(0, state.seq - lag))
        try:
            state = rules.play(state, action).state
        except rules.IllegalMove:
            continue
        actions.append(action)
    return start, actions

"""Simulated players, who give the moves of a win."""

from games import solver
from games.engine import rules
from games.engine.grid import each
from games.engine.picture import picture
from games.engine.state import Action, Kind, State, Status


def careful_moves(layout):
    """Opens what is provably safe, and else the best odds that hold no mine.

    No honest player is luckier: this one comes through every forced guess.
    """
    mines = layout.mines.bit_count()
    state, actions = State(layout.grid, mines, layout=layout), []
    cells = [0]
    while True:
        for cell in cells:
            if not state.opened >> cell & 1:
                actions.append(Action(Kind.REVEAL, cell))
                state = rules.play(state, actions[-1]).state
        if state.status is Status.WON:
            return actions
        risks = [r for row in solver.probabilities(picture(state), mines, seconds=60) for r in row]
        left = list(each(layout.safe & ~state.opened))
        cells = [cell for cell in left if risks[cell] == 0] or [min(left, key=risks.__getitem__)]

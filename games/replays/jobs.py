"""What the solver's processes do for ended games. They import this, and so no Django."""

from collections.abc import Sequence

from games import solver
from games.engine import rules
from games.engine.picture import picture
from games.engine.state import Action, State, Status


def odds_after(
    start: State, actions: Sequence[Action], *, seconds: float
) -> list[list[float | None]]:
    """The odds as the player could have known them: without the mines that an ending shows."""
    state = rules.fold(start, actions)._replace(status=Status.PLAYING)
    return solver.probabilities(picture(state), state.mines, seconds=seconds)

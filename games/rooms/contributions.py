"""Who did what in a co-op game that has ended."""

from typing import TypedDict

from games.core import movelog
from games.engine import rules
from games.engine.grid import each
from games.models import Game


class Contribution(TypedDict):
    seat: int
    opened: int
    flags: int
    """Those that stood on a mine at the end."""
    hit: list[tuple[int, int]]
    """Where this seat hit mines."""


def contributions(game: Game) -> list[Contribution]:
    seats = [seat.number for seat in game.roster]
    opened, flags, hit = (dict.fromkeys(seats, 0) for _ in range(3))
    state = game.initial_state()
    for _, action in movelog.read(game):
        before, state = state, rules.play(state, action).state
        opened[action.seat] |= state.opened & ~before.opened
        hit[action.seat] |= state.hit & ~before.hit
        flags[action.seat] |= state.flags & ~before.flags
        if before.flags & ~state.flags:
            flags = {seat: cells & state.flags for seat, cells in flags.items()}
    mines = state.layout.mines if state.layout else 0
    return [
        Contribution(
            seat=seat,
            opened=opened[seat].bit_count(),
            flags=(flags[seat] & mines).bit_count(),
            hit=[state.grid.position(cell) for cell in each(hit[seat])],
        )
        for seat in seats
    ]

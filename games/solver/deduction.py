"""The cheap rules, about one clue or two, each applied to the whole board at once.

Comparisons are made by adding: the terms are arranged so that a lane reaches 8, and so sets its
top bit, exactly where a rule holds. No lane passes 15, so none disturbs the next.
"""

from functools import lru_cache
from typing import NamedTuple

from games.solver.errors import Deadline
from games.solver.lanes import BITS, Counts, Lanes, Marks, marks_of, shifted
from games.solver.position import Position


class Overlap(NamedTuple):
    """How a clue meets a second one, `step` lanes further on."""

    step: int
    shared: tuple[int, ...]
    """The steps from the first clue to the cells that both touch."""
    first_only: Marks
    second_only: Marks
    """Stencils of the cells that only one touches, with the first clue at `_centre`."""


def deduce(position: Position, deadline: Deadline) -> Marks:
    """Settle all that the cheap rules can, and return the cells that they proved safe."""
    safe = 0
    while True:
        deadline.check()
        before = position.unknown
        safe |= advance(position)
        if position.unknown == before:
            return safe


def advance(position: Position) -> Marks:
    """Settle some cells by the simplest rule that applies, and return the safe ones."""
    before = position.unknown
    safe = _single_clues(position)
    if not safe:
        safe = _pairs_of_clues(position)
    if position.unknown == before:
        safe = _mine_count(position)
    return safe


def plain_mines(position: Position) -> Marks:
    """The unknown cells around the clues that have none to spare."""
    lanes, clues, unknown = position.lanes, position.clues, position.unknown
    has_spare = (lanes.around(position.mines | unknown) + clues * 7 - position.numbers) >> 3 & clues
    return lanes.spread(clues ^ has_spare) & unknown


def plain_safe(position: Position) -> Marks:
    """The unknown cells around the clues that have all their mines."""
    lanes, clues = position.lanes, position.clues
    satisfied = (lanes.around(position.mines) + clues * 8 - position.numbers) >> 3 & clues
    return lanes.spread(satisfied) & position.unknown


def _single_clues(position: Position) -> Marks:
    position.settle(mines=plain_mines(position))
    safe = plain_safe(position)
    position.unknown ^= safe
    return safe


def _pairs_of_clues(position: Position) -> Marks:
    """Two clues whose shared cells use up the first's safe cells and the second's mines.

    The rest of the first's cells are then mines, and the rest of the second's are safe.
    """
    lanes, clues, unknown = position.lanes, position.clues, position.unknown
    in_clues = clues * 0xF
    wanted = position.numbers - (lanes.around(position.mines) & in_clues)
    spare = (lanes.around(unknown) & in_clues) - wanted
    # shared >= spare + wanted, rearranged as shared + (4 - spare) + (4 - wanted) >= 8.
    few_spare, few_wanted = _short_of_four(spare, clues), _short_of_four(wanted, clues)
    unknown_at = {step: shifted(unknown, step) for step in lanes.steps}
    top_bits, centre = clues << 3, _centre(lanes)

    for overlaps in _overlaps(lanes):
        safe = mines = 0
        for step, shared, first_only, second_only in overlaps:
            total = few_spare + shifted(few_wanted, step)
            for cell in shared:
                total += unknown_at[cell]
            if firsts := total & top_bits:
                firsts >>= 3
                mines |= firsts * first_only
                safe |= firsts * second_only
        safe = lanes.nonzero(safe >> BITS * centre) & unknown
        mines = lanes.nonzero(mines >> BITS * centre) & unknown
        if safe or mines:
            position.settle(safe, mines)
            return safe
    return 0


def _mine_count(position: Position) -> Marks:
    unknown, left = position.unknown, position.mines_left
    if left == 0:
        position.settle(safe=unknown)
        return unknown
    if left == unknown.bit_count():
        position.settle(mines=unknown)
    return 0


def _short_of_four(counts: Counts, clues: Marks) -> Counts:
    """4 - n where n is 1, 2 or 3, and otherwise 0: two clues share four cells at most."""
    twelve_less = clues * 12 - counts
    return twelve_less & (twelve_less >> 3 & clues) * 3


def _centre(lanes: Lanes) -> int:
    return 3 * lanes.stride + 3


@lru_cache(maxsize=64)
def _overlaps(lanes: Lanes) -> tuple[list[Overlap], list[Overlap]]:
    """Clues side by side, which settle most, and then all others that share two cells."""
    first, centre = set(lanes.steps), _centre(lanes)
    beside: list[Overlap] = []
    further: list[Overlap] = []
    for down in range(-2, 3):
        for across in range(-2, 3):
            step = down * lanes.stride + across
            second = {step + cell for cell in first}
            if 2 <= len(first & second) <= 4:
                first_only = marks_of(centre + cell for cell in first - second)
                second_only = marks_of(centre + cell for cell in second - first)
                overlap = Overlap(step, tuple(first & second), first_only, second_only)
                (beside if abs(down) + abs(across) == 1 else further).append(overlap)
    return beside, further

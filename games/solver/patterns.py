"""Naming the easiest pattern that settles a cell."""

from collections.abc import Iterator
from itertools import chain
from typing import NamedTuple

from games.solver.deduction import deduce, plain_mines, plain_safe
from games.solver.errors import Deadline
from games.solver.frontier import Clue, live_clues
from games.solver.lanes import Lane, Marks, marks_of
from games.solver.odds import solve
from games.solver.position import Position
from games.solver.shapes import Pattern

_EASIEST_FIRST = list(Pattern)
_RUNS = {"121": Pattern.ONE_TWO_ONE, "1221": Pattern.ONE_TWO_TWO_ONE}
_PAIRS = {"11": Pattern.ONE_ONE, "12": Pattern.ONE_TWO, "21": Pattern.ONE_TWO}


class Finding(NamedTuple):
    pattern: Pattern
    clues: Marks
    """The proof needs none but these, and perhaps not all of them."""
    safe: Marks
    mines: Marks


def easiest(
    position: Position,
    deadline: Deadline,
    *,
    safe: Marks = 0,
    mines: Marks = 0,
    counts_layouts: bool = True,
) -> Finding | None:
    """The easiest way to prove one of `safe` safe, or one of `mines` a mine.

    Unless it `counts_layouts`, which is slow, it finds no chain and no count of mines.
    """
    position = position.copy()
    counted = _by_counting_layouts(position, deadline) if counts_layouts else ()
    for pattern, clues, proved_safe, proved_mines in chain(_by_shape(position, deadline), counted):
        if proved_safe & safe or proved_mines & mines:
            return Finding(pattern, clues, proved_safe & safe, proved_mines & mines)
    return None


def _by_shape(position: Position, deadline: Deadline) -> Iterator[Finding]:
    """Easiest first. What single clues settle is taken as known by all the harder patterns."""
    every_clue = position.clues
    yield Finding(Pattern.SAFE_CELLS, every_clue, plain_safe(position), 0)
    while (mines := plain_mines(position)) | (safe := plain_safe(position)):
        deadline.check()
        yield Finding(Pattern.CERTAIN_MINES, every_clue, safe, mines)
        position.settle(safe, mines)

    wall = _Walls(position)
    yield from sorted(wall.pairs(deadline), key=lambda pair: _EASIEST_FIRST.index(pair.pattern))
    yield from wall.runs(deadline)


def _by_counting_layouts(position: Position, deadline: Deadline) -> Iterator[Finding]:
    for pattern, total in (Pattern.CHAINS, None), (Pattern.COUNTING, position.total):
        odds = solve(position.heeding(position.clues, total), deadline)
        yield Finding(pattern, position.clues, odds.safe, odds.mines)


class _Walls:
    """Clues stand along a wall if they are in a line, with all their cells in a line beside it."""

    def __init__(self, position: Position) -> None:
        self._position = position
        self._clues: dict[Lane, Clue] = live_clues(position)
        self._numbers = position.lanes.unpack(position.numbers)
        self._directions = (1, position.lanes.stride)

    def pairs(self, deadline: Deadline) -> Iterator[Finding]:
        """One clue must put so many mines in the cells that they share, that the other is full."""
        steps = self._position.lanes.steps
        for first, giver in self._clues.items():
            deadline.check()
            nearby = {cell + step for cell in giver.cells for step in steps}
            for second in sorted(nearby & self._clues.keys() - {first}):
                taker = self._clues[second]
                mines = set(giver.cells).difference(taker.cells)
                if giver.wanted - len(mines) == taker.wanted:
                    pair, safe = sorted([first, second]), set(taker.cells).difference(giver.cells)
                    yield Finding(self._name(pair), marks_of(pair), marks_of(safe), marks_of(mines))

    def runs(self, deadline: Deadline) -> Iterator[Finding]:
        for faces, pattern in _RUNS.items():
            for start in self._clues:
                for direction in self._directions:
                    run = [start + place * direction for place in range(len(faces))]
                    if self._is_along_a_wall(run) and self._bare_faces(run) == faces:
                        alone = self._position.heeding(marks_of(run), None)
                        yield Finding(pattern, alone.clues, deduce(alone, deadline), alone.mines)

    def _name(self, pair: list[Lane]) -> Pattern:
        if not self._is_along_a_wall(pair):
            return Pattern.HOLES
        return _PAIRS.get(self._bare_faces(pair), Pattern.SUBTRACTING)

    def _is_along_a_wall(self, run: list[Lane]) -> bool:
        if run[1] - run[0] not in self._directions or not self._clues.keys() >= set(run):
            return False
        place, axis = self._position.lanes.position, int(run[1] - run[0] != 1)
        lines = {place(cell)[axis] for lane in run for cell in self._clues[lane].cells}
        return len(lines) == 1 and place(run[0])[axis] not in lines

    def _bare_faces(self, run: list[Lane]) -> str:
        """Their numbers, or nothing if any touches a known mine."""
        is_bare = all(self._clues[lane].wanted == int(self._numbers[lane]) for lane in run)
        return "".join(self._numbers[lane] for lane in run) if is_bare else ""

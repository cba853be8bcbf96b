"""A whole board in one integer, four bits to a cell, so that one addition counts everywhere.

Every row ends in a spare lane that belongs to no cell. A shift to the side falls into it
instead of wrapping round, which saves masking the edges.
"""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import TypeAlias

from games.engine.grid import Cell, Cells, Grid, grid_of

Lane: TypeAlias = int
"""A cell's place: row * (cols + 1) + col."""

Marks: TypeAlias = int
"""A set of cells: 1 in the lane of each."""

Counts: TypeAlias = int
"""A number from 0 to 15 in each lane."""

BITS = 4
_MARK = re.compile("1")


def marks_of(lanes: Iterable[Lane]) -> Marks:
    return sum(1 << BITS * lane for lane in lanes)


def lanes_in(marks: Marks) -> list[Lane]:
    return [mark.start() for mark in _MARK.finditer(f"{marks:x}"[::-1])]


def shifted(counts: Counts, lanes: int) -> Counts:
    """Give each lane the value that stood `lanes` further on."""
    return counts >> BITS * lanes if lanes >= 0 else counts << -BITS * lanes


class Lanes:
    """The geometry of one size of board."""

    def __init__(self, grid: Grid) -> None:
        self.grid = grid
        self.stride = stride = grid.cols + 1
        self.size = grid.rows * stride
        self.steps = [down + across for down in (-stride, 0, stride) for across in (-1, 0, 1)]
        self.steps.remove(0)
        self.everything = self.from_cells(grid.everything)
        self._row_bits = BITS * stride

    def pack(self, digits: str) -> Counts:
        """Read one hexadecimal digit per cell."""
        return int("0".join(self.grid.lines(digits))[::-1], 16)

    def unpack(self, counts: Counts) -> str:
        """One hexadecimal digit per lane, the spare ones included."""
        return f"{counts:0{self.size}x}"[::-1]

    def from_cells(self, cells: Cells) -> Marks:
        return self.pack(f"{cells:0{self.grid.size}b}"[::-1])

    def to_cells(self, marks: Marks) -> Cells:
        digits, cols = self.unpack(marks), self.grid.cols
        rows = (digits[start : start + cols] for start in range(0, self.size, self.stride))
        return int("".join(rows)[::-1], 2)

    def lane(self, cell: Cell) -> Lane:
        return cell + cell // self.grid.cols

    def at(self, row: int, col: int) -> Lane:
        return row * self.stride + col

    def position(self, lane: Lane) -> tuple[int, int]:
        return divmod(lane, self.stride)

    def around(self, marks: Marks) -> Counts:
        """How many of `marks` lie in the 3x3 square about each lane."""
        wide = marks * 0x111
        return (wide + (wide << self._row_bits) + (wide >> self._row_bits)) >> BITS

    def spread(self, marks: Marks) -> Marks:
        """The marks and all that they touch, which may include lanes off the board."""
        wide = marks | marks << BITS | marks >> BITS
        return wide | wide << self._row_bits | wide >> self._row_bits

    def nonzero(self, counts: Counts) -> Marks:
        counts |= counts >> 2
        return (counts | counts >> 1) & self.everything


@lru_cache(maxsize=64)
def lanes_of(rows: int, cols: int) -> Lanes:
    return Lanes(grid_of(rows, cols))

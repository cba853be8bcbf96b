"""The geometry of a board, with sets of cells held in plain integers."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import compress, count
from typing import TypeAlias

Cell: TypeAlias = int
"""A cell's index: row * cols + col."""

Cells: TypeAlias = int
"""A set of cells: bit n stands for cell n."""

_ONES = re.compile("1+")
_DIGITS_AS_BYTES = bytes.maketrans(b"01", b"\x00\x01")


def cells_of(cells: Iterable[Cell]) -> Cells:
    found = 0
    for cell in cells:
        found |= 1 << cell
    return found


def first(cells: Cells) -> Cell:
    return (cells & -cells).bit_length() - 1


def spans(cells: Cells) -> Iterator[tuple[Cell, Cell]]:
    """Yield (start, stop) for each unbroken stretch of indexes, lowest first."""
    if not cells:
        return
    offset = first(cells)
    for ones in _ONES.finditer(f"{cells >> offset:b}"[::-1]):
        yield offset + ones.start(), offset + ones.end()


def each(cells: Cells) -> Iterator[Cell]:
    offset = max(0, first(cells))
    return compress(count(offset), as_bytes(cells >> offset))


def as_bytes(cells: Cells) -> bytes:
    """A 0 or a 1 for each index, up to the last of the cells."""
    return f"{cells:b}".encode()[::-1].translate(_DIGITS_AS_BYTES)


@dataclass(frozen=True, slots=True)
class Grid:
    rows: int
    cols: int
    everything: Cells
    all_but_first_col: Cells
    all_but_last_col: Cells

    @property
    def size(self) -> int:
        return self.rows * self.cols

    def cell(self, row: int, col: int) -> Cell:
        return row * self.cols + col

    def position(self, cell: Cell) -> tuple[int, int]:
        return divmod(cell, self.cols)

    def spread(self, cells: Cells) -> Cells:
        """The cells themselves and every cell that touches one of them."""
        wide = cells | (cells & self.all_but_last_col) << 1 | (cells & self.all_but_first_col) >> 1
        return (wide | wide << self.cols | wide >> self.cols) & self.everything

    def neighbours(self, cell: Cell) -> Cells:
        return self.spread(1 << cell) ^ 1 << cell

    def flood(self, start: Cells, through: Cells, within: Cells) -> Cells:
        """Grow `start` inside `within`, a ring at a time, from cells that are in `through`."""
        reached = edge = start
        while edge := edge & through:
            edge = self.spread(edge) & within & ~reached
            reached |= edge
        return reached

    def lines(self, text: str) -> list[str]:
        """Cut one character per cell into rows."""
        return [text[start : start + self.cols] for start in range(0, self.size, self.cols)]


@lru_cache(maxsize=256)
def grid_of(rows: int, cols: int) -> Grid:
    everything = (1 << rows * cols) - 1
    first_col = cells_of(range(0, rows * cols, cols))
    return Grid(rows, cols, everything, everything ^ first_col, everything ^ first_col << cols - 1)

"""How much work a layout is, beyond its 3BV. Run as a program, it measures the one on its input."""

import json
import sys
from typing import NamedTuple

import ms_toollib

from games.engine.grid import each
from games.engine.layout import Layout

# Every preset is within it.
_MOST_QUICK_STEPS = 5_500_000
_MINE = -1


class Measures(NamedTuple):
    zini: int
    """The greedy ZiNi: about the fewest clicks that clear the board, with flags and chords."""
    openings: int
    islands: int
    """Connected groups of the numbers that touch no opening."""


def is_quick(layout: Layout) -> bool:
    """Whether `measure` takes a few milliseconds at most. No other thread runs meanwhile."""
    # ZiNi looks through every cell for each of its clicks, and a mine makes up to eight numbers.
    size = layout.grid.size
    return size * min(size, 8 * layout.mines.bit_count()) <= _MOST_QUICK_STEPS


def measure(layout: Layout) -> Measures:
    return Measures(_zini(layout), len(layout.openings), _islands(layout))


def _zini(layout: Layout) -> int:
    cells, cols = list(map(int, layout.numbers)), layout.grid.cols
    for mine in each(layout.mines):
        cells[mine] = _MINE
    rows = [cells[start : start + cols] for start in range(0, len(cells), cols)]
    return ms_toollib.cal_zini(rows)  # type: ignore[call-arg]  # Its stub is of another function.


def _islands(layout: Layout) -> int:
    count, rest = 0, layout.safe & ~layout.grid.spread(layout.empty)
    while rest:
        rest ^= layout.grid.flood(rest & -rest, through=rest, within=rest)
        count += 1
    return count


if __name__ == "__main__":
    json.dump(measure(Layout.from_lines(sys.stdin.read().split())), sys.stdout)

"""A lesson's picture as a board that can be played, and what the solver makes of it.

Nothing here comes from games.lessons, so that a mistake there cannot excuse one in the data.
"""

from dataclasses import dataclass, replace
from functools import cache
from itertools import count, product

from games.solver import odds, probabilities
from games.solver.errors import Deadline
from games.solver.lanes import lanes_in, marks_of
from games.solver.position import Position

DIGITS = "012345678"
SECONDS = 30


@cache
def _around(rows, cols, row, col):
    near = product(range(max(0, row - 1), min(rows, row + 2)), range(max(0, col - 1), col + 2))
    return frozenset(cell for cell in near if cell[1] < cols) - {(row, col)}


def lettered(lines, letters):
    return frozenset(
        (row, col)
        for row, line in enumerate(lines)
        for col, letter in enumerate(line)
        if letter in letters
    )


@dataclass(frozen=True)
class Drawing:
    """A cell is (row, col). `hidden` leaves out the flagged cells."""

    rows: int
    cols: int
    mines: frozenset
    flags: frozenset
    hidden: frozenset
    counts_mines: bool = False

    @classmethod
    def read(cls, lines, counts_mines=False):
        cells = (lettered(lines, letters) for letters in ("F*m", "F", "#*sm"))
        return cls(len(lines), len(lines[0]), *cells, counts_mines)

    @property
    def opened(self):
        return frozenset(product(range(self.rows), range(self.cols))) - self.hidden - self.flags

    @property
    def live(self):
        """The numbers that still touch a hidden cell."""
        return sorted(cell for cell in self.opened if self.touched(cell))

    def around(self, cell):
        return _around(self.rows, self.cols, *cell)

    def touched(self, *cells):
        return self.hidden & frozenset().union(*map(self.around, cells))

    def number(self, cell):
        return len(self.around(cell) & self.mines)

    def lacks(self, cell):
        return self.number(cell) - len(self.around(cell) & self.flags)

    def picture(self):
        """What the learner sees."""
        faces = dict.fromkeys(self.hidden, "#") | dict.fromkeys(self.flags, "F")
        return [
            "".join(
                faces.get((row, col)) or str(self.number((row, col))) for col in range(self.cols)
            )
            for row in range(self.rows)
        ]

    def flag(self, cells):
        return replace(self, flags=self.flags | cells, hidden=self.hidden - cells)

    def open(self, cells):
        hidden, waiting = set(self.hidden), set(cells)
        while waiting:
            cell = waiting.pop()
            assert cell not in self.mines, f"{cell} is a mine"
            hidden.discard(cell)
            if not self.number(cell):
                waiting |= self.around(cell) & hidden
        return replace(self, hidden=frozenset(hidden))

    def without_flags(self):
        return replace(self, flags=frozenset(), hidden=self.hidden | self.flags)

    def without_count(self):
        return replace(self, counts_mines=False)

    def proved(self, clues=None):
        """The hidden cells that are certainly safe, and those that are certainly mines."""
        position = Position.read(self.picture(), len(self.mines))
        lanes = position.lanes

        def marks(cells):
            return marks_of(row * lanes.stride + col for row, col in cells)

        position.settle(mines=marks(self.flags))
        heeded = position.clues if clues is None else marks(clues)
        total = position.total if self.counts_mines else None
        found = odds.solve(position.heeding(heeded, total), Deadline(SECONDS))
        return tuple(
            self.hidden.intersection(map(lanes.position, lanes_in(certain)))
            for certain in (found.safe, found.mines)
        )

    def risks(self):
        table = probabilities(self.picture(), len(self.mines), seconds=SECONDS)
        return {(row, col): table[row][col] for row, col in self.hidden}

    def mines_by_single_numbers(self):
        full = (cell for cell in self.live if self.lacks(cell) == len(self.touched(cell)))
        return self.touched(*full)

    def safe_by_single_numbers(self):
        flagged = self.flag(self.mines_by_single_numbers())
        return flagged.touched(*(cell for cell in flagged.live if not flagged.lacks(cell)))

    def played_by_single_numbers(self):
        board = self
        while safe := board.safe_by_single_numbers():
            board = board.open(safe)
        return board

    def placements(self):
        """How many ways of laying mines in the hidden cells fit what the learner is shown."""
        needs = [(self.touched(cell), self.lacks(cell)) for cell in self.live]
        if self.counts_mines:
            needs.append((self.hidden, len(self.mines - self.flags)))
        ways, undecided = [frozenset()], set(self.hidden)
        for cell in sorted(self.hidden, key=lambda cell: not self.around(cell) & self.opened):
            undecided.remove(cell)
            ways += [way | {cell} for way in ways]
            for cells, mines in needs:
                if cell in cells:
                    room = len(cells & undecided)
                    ways = [way for way in ways if 0 <= mines - len(way & cells) <= room]
        return len(ways)

    def fewest_clicks(self, targets, *, foresight):
        """The fewest certain clicks that open `targets`.

        With foresight, floods and newly opened numbers help. Without, only what shows now does.
        """
        start = (self.proved(), self.live)
        boards = {self}
        for clicks in count():
            assert boards, "No certain clicks open all the targets"
            if any(not targets & board.hidden for board in boards):
                return clicks
            boards = {
                after
                for board in boards
                for after in (board._clicked() if foresight else board._clicked_blindly(*start))
            }

    def _clicked(self):
        safe, mines = self.proved()
        yield from (self.flag({cell}) for cell in mines)
        yield from map(self.open, self._openings(safe, self.live))

    def _clicked_blindly(self, proved, numbers):
        safe, mines = (cells & self.hidden for cells in proved)
        yield from (self.flag({cell}) for cell in mines)
        for cells in self._openings(safe, numbers):
            yield replace(self, hidden=self.hidden - cells)

    def _openings(self, safe, numbers):
        chords = (self.touched(cell) for cell in numbers if not self.lacks(cell))
        return [*({cell} for cell in safe), *filter(None, chords)]

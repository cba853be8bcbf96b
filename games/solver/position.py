"""What a player sees, and what has been proved from it. The solver is given nothing else."""

from dataclasses import dataclass, replace
from typing import Self

from games.engine.difficulty import MAX_SIDE
from games.engine.picture import FLAG, HIDDEN, HIT, MINE, WRONG_FLAG
from games.solver.errors import Impossible
from games.solver.lanes import Counts, Lanes, Marks, lanes_of

_DIGITS = "012345678"
# Flags are opinions, and what a lost board gives away was hidden while it was played.
_UNKNOWN = HIDDEN + FLAG + WRONG_FLAG + MINE
_FACES = _DIGITS + _UNKNOWN + HIT


def _marking(faces: str) -> dict[int, int]:
    return str.maketrans(_FACES, "".join("1" if face in faces else "0" for face in _FACES))


_AS_CLUES, _AS_UNKNOWN = _marking(_DIGITS), _marking(_UNKNOWN)
_AS_NUMBERS = str.maketrans(dict.fromkeys(_UNKNOWN + HIT, "0"))
_WITHOUT_FACES = str.maketrans("", "", _FACES)


@dataclass(slots=True)
class Position:
    """A cell that is neither `unknown` nor in `mines` is safe, whether or not it is open."""

    lanes: Lanes
    total: int | None
    """How many mines the board holds, or None to reason from the numbers alone."""
    unknown: Marks
    mines: Marks = 0
    clues: Marks = 0
    numbers: Counts = 0

    @classmethod
    def read(cls, board: list[str], mines: int) -> Self:
        _check_shape(board)
        lanes, faces = lanes_of(len(board), len(board[0])), "".join(board)
        if strange := faces.translate(_WITHOUT_FACES):
            row, col = lanes.grid.position(faces.index(strange[0]))
            raise Impossible(
                f"Row {row}, column {col} holds {strange[0]!r}, which is not one of {_FACES}."
            )
        unknown = lanes.pack(faces.translate(_AS_UNKNOWN))
        clues = lanes.pack(faces.translate(_AS_CLUES))
        numbers = lanes.pack(faces.translate(_AS_NUMBERS))
        return cls(lanes, mines, unknown, lanes.everything ^ unknown ^ clues, clues, numbers)

    @property
    def mines_left(self) -> int | None:
        return None if self.total is None else self.total - self.mines.bit_count()

    def show(self, cells: Marks, numbers: Counts) -> None:
        """Open `cells`. Of `numbers`, only theirs are taken in."""
        self.clues |= cells
        self.numbers = numbers & self.clues * 0xF
        self.unknown ^= self.unknown & cells

    def settle(self, safe: Marks = 0, mines: Marks = 0) -> None:
        self.unknown ^= self.unknown & (safe | mines)
        self.mines |= mines

    def copy(self) -> "Position":
        return replace(self)

    def heeding(self, clues: Marks, total: int | None) -> "Position":
        """A copy in which only these clues can be read. The other open cells stay safe."""
        numbers = self.numbers & clues * 0xF
        return Position(self.lanes, total, self.unknown, self.mines, clues, numbers)


def _check_shape(board: list[str]) -> None:
    if not (1 <= len(board) <= MAX_SIDE and 1 <= len(board[0]) <= MAX_SIDE):
        raise Impossible(f"A position has 1 to {MAX_SIDE} rows and 1 to {MAX_SIDE} columns.")
    for row, faces in enumerate(board):
        if len(faces) != len(board[0]):
            raise Impossible(f"Row {row} has {len(faces)} cells, but row 0 has {len(board[0])}.")

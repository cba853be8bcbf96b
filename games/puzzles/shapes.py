"""What the routes of puzzles answer, and what their pages start from."""

from datetime import datetime
from typing import NotRequired

from typing_extensions import TypedDict

from games.solver.shapes import RowAndCol, Step


class PuzzleBoard(TypedDict):
    board: list[str]
    mines: int


class Puzzle(PuzzleBoard):
    id: str
    theme: str
    rating: int
    counts: bool
    """Whether an answer would be this player's first, or the first since a mistake came back."""
    game: NotRequired[str]
    """Of a mistake: the game that it was made in."""
    near: NotRequired[RowAndCol]
    """Of a mistake: the mine that was hit, where a page looks first."""


class Marking(TypedDict):
    correct: bool
    safe: list[RowAndCol]
    clues: list[RowAndCol]
    sentence: str
    steps: list[Step]
    counted: bool
    rating: int
    rating_change: int
    solved: int
    comes_back_at: NotRequired[datetime | None]
    """Of a mistake."""


class RushAnswer(TypedDict):
    correct: bool
    safe: list[RowAndCol]


class Rush(TypedDict):
    puzzle: PuzzleBoard | None
    """Null unless it is running."""
    turn: int
    left_ms: int
    score: int
    misses: int
    best: int
    is_new_best: bool
    last: NotRequired[RushAnswer]


class ThemeLink(TypedDict):
    label: str
    lesson: str


class PuzzlesBoot(TypedDict):
    themes: dict[str, ThemeLink]
    puzzle: Puzzle | None
    rush: Rush | None

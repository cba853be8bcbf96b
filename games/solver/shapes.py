"""The solver's answers as JSON: what the wire carries, and what a game's review stores."""

from enum import StrEnum
from typing import NotRequired, TypeAlias

from typing_extensions import TypedDict

RowAndCol: TypeAlias = list[int]


class Blame(StrEnum):
    PROVABLE = "provable"
    SAFE_CELL_EXISTED = "safe_cell_existed"
    FORCED_GUESS = "forced_guess"


class Pattern(StrEnum):
    """What it takes to prove a cell, easiest first. Each is also the name of its lesson."""

    SAFE_CELLS = "safe-cells"
    CERTAIN_MINES = "certain-mines"
    ONE_ONE = "1-1"
    ONE_TWO = "1-2"
    SUBTRACTING = "subtracting"
    HOLES = "holes"
    ONE_TWO_ONE = "1-2-1"
    ONE_TWO_TWO_ONE = "1-2-2-1"
    CHAINS = "chains"
    COUNTING = "counting"


class Step(TypedDict):
    """One thought of a proof."""

    sentence: str
    clues: list[RowAndCol]
    cells: list[RowAndCol]
    """The hidden cells that it speaks of without settling them."""
    mines: list[RowAndCol]
    safe: list[RowAndCol]
    is_supposed: bool
    """It follows from a supposition, which the next step without this refutes."""


class BestGuess(TypedDict):
    cell: RowAndCol
    risk: float


class Advice(TypedDict):
    safe: list[RowAndCol]
    mines: list[RowAndCol]
    clues: list[RowAndCol]
    sentence: str
    uses_mine_count: bool
    is_shortest: bool
    best: BestGuess | None


class ExplainedAdvice(Advice):
    steps: list[Step]


class Verdict(TypedDict):
    kind: Blame
    move: int
    cell: RowAndCol
    clues: list[RowAndCol]
    safe: RowAndCol | None
    risk: float
    best_risk: float
    best_cell: RowAndCol | None
    sentence: str
    was_chord: NotRequired[bool]
    pattern: NotRequired[Pattern | None]
    """What would have avoided it."""


class Hesitation(TypedDict):
    """A long pause before a move that could be proved right."""

    pattern: Pattern
    ms: int


class Luck(TypedDict):
    guesses: int
    chance: float
    sentence: str


class Findings(TypedDict):
    verdict: Verdict | None
    luck: Luck | None


class Hindsight(Findings):
    hesitations: NotRequired[list[Hesitation]]


class Explanation(TypedDict):
    """A proof, on the board that it is about."""

    board: list[str]
    steps: list[Step]

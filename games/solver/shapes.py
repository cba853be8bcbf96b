"""The solver's answers as JSON: what the wire carries, and what a game's review stores."""

from enum import StrEnum
from typing import TypeAlias

from typing_extensions import TypedDict

RowAndCol: TypeAlias = list[int]


class Blame(StrEnum):
    PROVABLE = "provable"
    SAFE_CELL_EXISTED = "safe_cell_existed"
    FORCED_GUESS = "forced_guess"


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


class Luck(TypedDict):
    guesses: int
    chance: float
    sentence: str


class Findings(TypedDict):
    verdict: Verdict | None
    luck: Luck | None

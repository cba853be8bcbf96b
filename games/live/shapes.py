"""What a game's socket sends."""

from typing import Literal, TypeAlias

from typing_extensions import TypedDict

from games.core.shapes import Ack, Diff, NextGame, Snapshot
from games.leaderboards.shapes import Result
from games.solver.shapes import ExplainedAdvice


class Ahead(TypedDict):
    """The numbers of hidden cells that the player could open at no risk."""

    type: Literal["ahead"]
    game: str
    seq: int
    cells: list[tuple[int, int, str]]


class Hint(ExplainedAdvice):
    type: Literal["hint"]
    id: str


class NewResult(TypedDict):
    """It replaces the result that came with the game's end."""

    type: Literal["result"]
    result: Result | None


class PlayerCursor(TypedDict):
    """In cells from the board's corner. Both are null when it has gone."""

    type: Literal["cursor"]
    row: float | None
    col: float | None


class Watchers(TypedDict):
    type: Literal["watchers"]
    watchers: int


FromGame: TypeAlias = (
    Snapshot | Diff | Ack | Ahead | Hint | NewResult | PlayerCursor | Watchers | NextGame
)

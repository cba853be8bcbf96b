"""What a game's socket sends."""

from typing import Literal, TypeAlias

from typing_extensions import TypedDict

from games.core.shapes import Ack, Diff, NextGame, Snapshot
from games.leaderboards.shapes import Result
from games.solver.shapes import Advice


class Hint(Advice):
    type: Literal["hint"]
    id: str


class NewResult(TypedDict):
    """It replaces the result that came with the game's end."""

    type: Literal["result"]
    result: Result | None


class Watchers(TypedDict):
    type: Literal["watchers"]
    watchers: int


FromGame: TypeAlias = Snapshot | Diff | Ack | Hint | NewResult | Watchers | NextGame

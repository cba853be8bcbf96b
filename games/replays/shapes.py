"""What the routes that look back on a game answer."""

from typing_extensions import TypedDict

from games.core.shapes import GameSettings, Move, Run, StatusName
from games.leaderboards.shapes import Result


class TimelineStart(TypedDict):
    board: list[str]
    solved_bbbv: int


class TimelineMove(Move):
    cells: list[Run]
    solved_bbbv: int


class TimelineHead(GameSettings):
    status: StatusName
    result: Result | None


class Timeline(TimelineHead):
    start: TimelineStart
    moves: list[TimelineMove]


class GameResult(TypedDict):
    result: Result | None


class Probabilities(TypedDict):
    move: int
    probabilities: list[list[float | None]]

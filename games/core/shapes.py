"""The shapes of docs/api.md that features share. Each feature's own are in its `shapes.py`.

They are TypedDicts, so a message is a plain dict that costs nothing to build. mypy checks the code
that builds one, and the OpenAPI document and frontend/types/wire.d.ts are made from them.
"""

from enum import Enum
from typing import Annotated, Literal, NotRequired, TypeAlias

from pydantic import GetPydanticSchema

# Before Python 3.12, pydantic cannot describe the standard library's TypedDict.
from typing_extensions import ReadOnly, TypedDict

from games.access import Role
from games.engine.state import Kind, Status
from games.leaderboards.shapes import Result
from games.players.models import Visibility


def _value_of(choices: type[Enum]) -> GetPydanticSchema:
    """Described as the enum, but built as a plain string, which is far quicker to encode."""
    return GetPydanticSchema(lambda _, handler: handler.generate_schema(choices))


KindName: TypeAlias = Annotated[str, _value_of(Kind)]
RoleName: TypeAlias = Annotated[str, _value_of(Role)]
StatusName: TypeAlias = Annotated[str, _value_of(Status)]
VisibilityName: TypeAlias = Annotated[str, _value_of(Visibility)]

Run: TypeAlias = tuple[int, int, str]
"""A row, a column, and the characters from there along the row."""


class Message(TypedDict):
    """Whatever a socket sends. A dict with further fields passes only under a shape of its own."""

    type: ReadOnly[str]


class ErrorBody(TypedDict):
    """A code for programs, and a sentence for people."""

    code: str
    message: str


class Error(ErrorBody):
    type: Literal["error"]
    id: str | None


class Pong(TypedDict):
    type: Literal["pong"]


class Paths(TypedDict):
    url: str
    socket: str


class GameLink(TypedDict):
    id: str
    url: str
    socket: str


class Seat(TypedDict):
    seat: int
    player: str
    name: str
    is_guest: bool


class GameSettings(Paths):
    game: str
    mode: str
    difficulty: str
    rows: int
    cols: int
    mines: int
    lives: int
    no_guess: bool
    visibility: VisibilityName
    players: list[str]
    seats: list[Seat]


class SnapshotExtras(TypedDict, total=False):
    result: Result
    starts_in_ms: int
    flags_by: list[tuple[int, int, int]]
    id: str
    """Of the `new` that it answers."""


class Snapshot(GameSettings, SnapshotExtras):
    type: Literal["snapshot"]
    seq: int
    status: StatusName
    elapsed_ms: int
    lives_left: int
    hinted: bool
    role: RoleName
    you: str | None
    seat: int | None
    can: tuple[str, ...]
    watchers: int
    board: list[str]


class Move(TypedDict):
    seat: int
    kind: KindName
    row: int | None
    col: int | None
    elapsed_ms: int


class Diff(Move):
    type: Literal["diff"]
    seq: int
    id: str | None
    by: str
    cells: list[Run]
    status: StatusName
    lives_left: int
    result: NotRequired[Result | None]


class Ack(TypedDict):
    type: Literal["ack"]
    id: str
    seq: int


class NextGame(Paths):
    type: Literal["next_game"]
    game: str


class ReplayMove(Move):
    by: str


class Replay(TypedDict):
    layout: list[str]
    moves: list[ReplayMove]

"""What the routes of replay files answer."""

from collections.abc import Sequence
from typing import Annotated, Literal

from pydantic import Field
from typing_extensions import TypedDict

from games.core.shapes import ErrorBody, GameLink, StatusName


class ImportedGame(GameLink):
    """Of an MBF file, a game that is `ready` to be played, and so has no replay yet."""

    replay: str | None
    board: str
    status: StatusName
    time_ms: int | None
    played_at: str | None
    """In ISO 8601, if the file has a date."""


class FileReport(TypedDict):
    name: str
    outcome: Literal["imported", "known", "refused"]
    game: ImportedGame | None
    error: ErrorBody | None


class ZipReport(TypedDict):
    """It is sent as it comes about, with a line for the count and then one for each file."""

    count: int
    files: list[FileReport]


class ImportStorage(TypedDict):
    games: int
    most_games: int
    stored_bytes: int
    most_bytes: int


class RecordedPointer(TypedDict):
    pointer: Sequence[Annotated[Sequence[int], Field(min_length=3, max_length=3)]]
    """The game's clock in ms, then x and y in sixteenths of a cell from the board's top left."""

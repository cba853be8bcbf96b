"""What the routes of play answer, and what the page with the board starts from."""

from typing_extensions import TypedDict

from games.core.shapes import GameLink, Snapshot


class LiveGame(TypedDict):
    game: GameLink | None


class Preset(TypedDict):
    key: str
    label: str
    rows: int
    cols: int
    mines: int


class PlayBoot(TypedDict):
    game: GameLink | None
    snapshot: Snapshot | None
    follow: str | None
    presets: list[Preset]
    no_guess_by_default: bool | None
    """Only on the home page."""
    now_ms: int

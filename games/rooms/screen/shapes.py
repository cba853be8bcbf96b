"""What a screen's socket sends. It names no game, and only `way_in` would let anybody in."""

from typing import Literal

from typing_extensions import TypedDict

from games.core.shapes import StatusName
from games.rooms.events.shapes import Event
from games.rooms.shapes import Round


class Leader(TypedDict):
    place: int | None
    player: str
    name: str
    status: StatusName
    progress: int
    time_ms: int | None


class ScreenRound(Round):
    racers: int
    still_racing: int
    has_result: bool
    leaders: list[Leader]


class LiveBoard(TypedDict):
    player: str
    board: list[str] | None
    """None if its player has not let the screen show it."""


class WayIn(TypedDict):
    join_code: str
    qr_url: str


class Picture(TypedDict):
    type: Literal["screen"]
    title: str
    label: str
    way_in: WayIn | None
    people: int
    arrivals: list[str]
    """The names of the latest to come, the newest last."""
    round: ScreenRound | None
    event: Event | None
    next_event: Event | None
    boards: list[LiveBoard]
    replay_url: str | None


class Screen(Picture):
    now_ms: int

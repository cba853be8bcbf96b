"""What a file holds and what it claims, whatever its format, before any of it is believed."""

from datetime import datetime
from typing import NamedTuple

from games.engine.layout import Layout
from games.engine.state import Status


class Event(NamedTuple):
    """Something that the mouse did, at a position in pixels."""

    ms: int
    name: str
    """RAWVF's and ms_toollib's word: `l`, `r` or `m`, then `c` to press or `r` to release."""
    x: int
    y: int


class Transcript(NamedTuple):
    format: str
    layout: Layout
    events: list[Event]
    cell_pixels: int
    outcomes: tuple[Status, ...]
    """How the game may end, going by the file. PLAYING is a game that was left unfinished."""
    is_whole: bool = True
    """Whether the file marks the end of its events, so that none can be missing."""
    times_ms: tuple[int, ...] = ()
    """Each figure in the file that may be the game's time, the likeliest first."""
    bbbv: int | None = None
    solved_bbbv: int | None = None
    question_marks: bool = False
    left_click_chords: bool = False
    started_at: datetime | None = None
    ended_at: datetime | None = None
    player: str = ""
    program: str = ""

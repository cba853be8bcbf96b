"""The values that the rules work on: a move, and a game between two moves."""

from enum import StrEnum
from typing import NamedTuple

from games.engine.grid import Cell, Cells, Grid
from games.engine.layout import Layout
from games.engine.markings import Marking


class Status(StrEnum):
    READY = "ready"
    PLAYING = "playing"
    PAUSED = "paused"
    WON = "won"
    LOST = "lost"
    ABANDONED = "abandoned"


OPEN = (Status.READY, Status.PLAYING, Status.PAUSED)
ENDED = (Status.WON, Status.LOST, Status.ABANDONED)


class Kind(StrEnum):
    REVEAL = "reveal"
    FLAG = "flag"
    UNFLAG = "unflag"
    CHORD = "chord"
    PAUSE = "pause"
    RESUME = "resume"
    HINT = "hint"
    ABANDON = "abandon"


CLICKS = (Kind.REVEAL, Kind.FLAG, Kind.UNFLAG, Kind.CHORD)


class Action(NamedTuple):
    """A move as the rules see it. Only a click has a cell."""

    kind: Kind
    cell: Cell | None = None
    elapsed_ms: int = 0
    seat: int = 0
    seen: int | None = None
    """The last `seq` that the player had been shown."""


class LoggedMove(NamedTuple):
    client_id: str
    action: Action


class State(NamedTuple):
    grid: Grid
    mines: int
    lives: int = 1
    layout: Layout | None = None
    status: Status = Status.READY
    opened: Cells = 0
    flags: Cells = 0
    hit: Cells = 0
    seq: int = 0
    """How many moves have changed the game."""
    elapsed_ms: int = 0
    clicks: int = 0
    used_flags: bool = False
    was_paused: bool = False
    hinted: bool = False
    cooperative: bool = False
    """Whether several seats play, so that who did what must be remembered."""
    started_by: int = 0
    started_seq: int = 0
    last_marking: Marking | None = None
    opened_by: tuple[int, ...] = ()
    """How many cells each seat has opened, up to the last seat that has opened any."""

    @property
    def ended(self) -> bool:
        return self.status in ENDED

    @property
    def lives_left(self) -> int:
        return max(0, self.lives - self.hit.bit_count())

    @property
    def closed(self) -> Cells:
        """The cells that a click can still open."""
        return self.grid.everything ^ (self.opened | self.flags | self.hit)


class Outcome(NamedTuple):
    state: State
    changed: Cells
    """The cells that look different after the move."""

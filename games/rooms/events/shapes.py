"""An event, as its routes answer and as a room holds it."""

from typing import Literal

from typing_extensions import TypedDict


class EventLine(TypedDict):
    place: int
    player: str
    name: str
    points: int
    cleared: int
    is_out: bool
    """Of a knockout."""


class Event(TypedDict):
    number: int
    url: str
    name: str
    title: str
    format: Literal["series", "knockout", "arena"]
    status: Literal["scheduled", "running", "finished", "cancelled"]
    starts_at: str
    rounds: int | None
    """How many will count. A knockout's is known once it has begun, and falls if racers leave."""
    rounds_counted: int
    minutes: int | None
    break_s: int
    next_at_ms: int | None
    is_held: bool
    waits_because: str
    scoring: str
    ties: str
    entrants: int
    standings: list[EventLine]


class PlayedRound(TypedDict):
    number: int
    """The room's number for it."""
    is_over: bool
    is_void: bool


class EventWithRounds(Event):
    played: list[PlayedRound]

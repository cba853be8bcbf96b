"""What the daily board's routes answer, and what its page starts from."""

from datetime import date, datetime

from typing_extensions import TypedDict

from games.core.shapes import GameLink, Snapshot, StatusName


class DailyLine(TypedDict):
    rank: int
    player: str
    time_ms: int | None
    game: str | None


class OwnAttempt(TypedDict):
    status: StatusName
    game: GameLink | None
    share: str | None


class Streak(TypedDict):
    current: int
    longest: int
    cleared: int
    played: int


class Day(TypedDict):
    day: date
    closes_at: datetime
    difficulty: str
    played: int
    cleared: int
    entries: list[DailyLine]
    you: DailyLine | None
    attempt: OwnAttempt | None
    streak: Streak | None


class BegunAttempt(GameLink):
    snapshot: Snapshot


class DailyBoot(TypedDict):
    day: date
    closes_in_ms: int
    game: GameLink | None
    snapshot: Snapshot | None

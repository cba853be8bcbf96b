"""The figures of a run of games, kept so that the next game can be added without the others."""

from dataclasses import dataclass, field
from datetime import datetime
from statistics import median

WEEKS_KEPT = 26


@dataclass
class Totals:
    """Games must be added in the order in which they ended. Every field is plain JSON."""

    played: int = 0
    won: int = 0
    streak: int = 0
    longest_streak: int = 0
    best_ms: int | None = None
    best_speed: float | None = None
    speed_sum: float = 0
    speed_count: int = 0
    efficiency_sum: float = 0
    efficiency_count: int = 0
    earlier_weeks: list[list[int]] = field(default_factory=list)
    monday: int = 0
    """The ordinal of the latest week with a timed win."""
    times: list[int] = field(default_factory=list)
    """That week's. A median needs them all, for as long as more can follow."""

    def add_result(self, *, is_win: bool) -> None:
        self.played += 1
        self.won += is_win
        self.streak = self.streak + 1 if is_win else 0
        self.longest_streak = max(self.longest_streak, self.streak)

    def add_time(self, ended_at: datetime, time_ms: int, bbbv: int, clicks: int | None) -> None:
        self.best_ms = time_ms if self.best_ms is None else min(self.best_ms, time_ms)
        if time_ms:
            speed = 1000 * bbbv / time_ms
            self.best_speed = max(self.best_speed or 0, speed)
            self.speed_sum += speed
            self.speed_count += 1
        if clicks:
            self.efficiency_sum += 100 * bbbv / clicks
            self.efficiency_count += 1
        monday = ended_at.toordinal() - ended_at.weekday()
        if monday != self.monday:
            self.earlier_weeks, self.monday, self.times = self.weeks()[-WEEKS_KEPT:], monday, []
        self.times.append(time_ms)

    @property
    def mean_speed(self) -> float | None:
        return self.speed_sum / self.speed_count if self.speed_count else None

    @property
    def mean_efficiency(self) -> float | None:
        return self.efficiency_sum / self.efficiency_count if self.efficiency_count else None

    def weeks(self) -> list[list[int]]:
        """The latest that have a timed win: each one's Monday, wins, best time and median."""
        if not self.times:
            return self.earlier_weeks
        latest = [self.monday, len(self.times), min(self.times), round(median(self.times))]
        return [*self.earlier_weeks, latest]

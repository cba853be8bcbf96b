"""A player's record, drawn only from the games that the viewer may see."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cached_property
from itertools import groupby
from statistics import median
from typing import NamedTuple

from django.db.models import Avg, Count, F, Max, Min, QuerySet, prefetch_related_objects
from django.db.models.functions import NullIf
from django.utils import timezone

from games import access
from games.engine.difficulty import PRESETS
from games.engine.state import Status
from games.leaderboards.reading import Leaderboard, Line, Period
from games.models import Game, Standing
from games.models.game import rosters
from games.models.modes import modes_with
from games.players.models import Player, Visibility

WEEKS = 26
GAMES_PER_PAGE = 15


class Category(NamedTuple):
    """Games whose times can be compared."""

    difficulty: str
    no_guess: bool

    @property
    def label(self) -> str:
        return PRESETS[self.difficulty].label + (", no guessing" if self.no_guess else "")

    @property
    def slug(self) -> str:
        return self.difficulty + ("-no-guess" if self.no_guess else "")


CATEGORIES = [Category(key, no_guess) for key in PRESETS for no_guess in (False, True)]


class Week(NamedTuple):
    monday: date
    wins: int
    best_ms: int
    median_ms: int


class Summary(NamedTuple):
    played: int
    won: int
    streak: int
    longest_streak: int
    best_ms: int | None
    mean_speed: float | None
    best_speed: float | None
    mean_efficiency: float | None

    @property
    def win_rate(self) -> float:
        return 100 * self.won / self.played if self.played else 0


@dataclass
class Record:
    player: Player
    viewer: Player | None

    @cached_property
    def visibilities(self) -> list[Visibility]:
        return access.visibilities_open_to(self.viewer, self.player)

    def categories(self) -> dict[Category, int]:
        """How many games were finished in each, for those that have any."""
        rows = self._finished().values_list("difficulty", "no_guess").annotate(Count("pk"))
        counts = {Category(difficulty, no_guess): count for difficulty, no_guess, count in rows}
        return {category: counts[category] for category in CATEGORIES if category in counts}

    def summary(self, category: Category) -> Summary:
        games = self._finished().filter(**category._asdict())
        results = list(games.order_by("ended_at", "pk").values_list("status", flat=True))
        streaks = [
            len(list(run)) if status == Status.WON else 0 for status, run in groupby(results)
        ]
        speed = 1000.0 * F("bbbv") / NullIf("time_ms", 0)
        pace = self._timed_wins(category).aggregate(
            best_ms=Min("time_ms"),
            mean_speed=Avg(speed),
            best_speed=Max(speed),
            mean_efficiency=Avg(100.0 * F("bbbv") / NullIf("clicks", 0)),
        )
        return Summary(
            played=len(results),
            won=sum(streaks),
            streak=streaks[-1] if streaks else 0,
            longest_streak=max(streaks, default=0),
            **pace,
        )

    def weeks(self, category: Category) -> list[Week]:
        """Of the last `WEEKS`, those with a win."""
        since = Period.WEEK.start(timezone.now()) - timedelta(weeks=WEEKS - 1)
        wins = self._timed_wins(category).filter(ended_at__gte=since)
        times = defaultdict(list)
        for ended_at, time_ms in wins.values_list("ended_at", "time_ms"):
            assert ended_at is not None and time_ms is not None
            times[(ended_at - since).days // 7].append(time_ms)
        return [
            Week(since.date() + timedelta(weeks=week), len(ms), min(ms), round(median(ms)))
            for week, ms in sorted(times.items())
        ]

    def bests(self) -> dict[Category, Line]:
        """The player's lines on the all-time leaderboards, which everybody can read."""
        bests = self.player.bests.filter(period=Period.ALL, flagless=False).select_related("game")
        games = {(best.difficulty, best.no_guess): best.game for best in bests}
        prefetch_related_objects(list(games.values()), rosters())
        visible = access.visible_among(self.viewer, games.values())
        return {
            category: Line(Leaderboard(*category).rank_of(win), self.player, win, win in visible)
            for category in CATEGORIES
            if (win := games.get(category))
        }

    def recent_games(self, before: int | None = None) -> tuple[list[Game], int | None]:
        """A page of ended games of every mode, and the `before` of the next page."""
        seats = self.player.seats.filter(
            game__visibility__in=self.visibilities, game__bbbv__isnull=False
        )
        if before:
            seats = seats.filter(game__lt=before)
        ids = list(seats.order_by("-game_id").values_list("game", flat=True)[: GAMES_PER_PAGE + 1])
        page = Game.objects.with_seats().filter(pk__in=ids[:GAMES_PER_PAGE]).order_by("-pk")
        older = ids[-2] if len(ids) > GAMES_PER_PAGE else None
        return access.visible_among(self.viewer, page), older

    def _finished(self) -> QuerySet[Game]:
        # Only a game that was dealt and has ended has a 3BV.
        return self.player.games.filter(
            mode__in=modes_with(ranks=True), visibility__in=self.visibilities, bbbv__isnull=False
        )

    def _timed_wins(self, category: Category) -> QuerySet[Game]:
        return self._finished().filter(
            **category._asdict(),
            status=Status.WON,
            was_paused=False,
            hinted=False,
            standing__in=[Standing.CLEAR, Standing.RELEASED],
        )

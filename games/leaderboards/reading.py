"""Reading the leaderboards. Pages, the API and the admin all show these."""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from enum import StrEnum
from typing import NamedTuple

from django.db.models import QuerySet, Value, prefetch_related_objects
from django.utils import timezone

from games import access
from games.engine.difficulty import PRESETS
from games.errors import Refusal
from games.models import Best, Game
from games.models.game import rosters
from games.players.models import Player

PAGE_SIZE = 50
MAX_PAGE = 100_000


class Period(StrEnum):
    ALL = "all"
    WEEK = "week"
    DAY = "day"

    def key(self, moment: datetime) -> str:
        """Names the UTC day, or the week from Monday, in which `moment` lies."""
        pattern = {Period.ALL: "all", Period.WEEK: "%G-W%V", Period.DAY: "%Y-%m-%d"}[self]
        return moment.astimezone(UTC).strftime(pattern)

    def start(self, moment: datetime) -> datetime:
        """When the period in which `moment` lies began."""
        if self is Period.ALL:
            return datetime.fromtimestamp(0, UTC)
        midnight = moment.astimezone(UTC).replace(hour=0, minute=0, second=0, microsecond=0)
        return midnight - timedelta(days=midnight.weekday() if self is Period.WEEK else 0)

    @property
    def label(self) -> str:
        return {Period.ALL: "All time", Period.WEEK: "This week", Period.DAY: "Today"}[self]


class Line(NamedTuple):
    rank: int
    player: Player
    game: Game
    linked: bool
    """Whether the viewer may see the game."""


class Page(NamedTuple):
    lines: list[Line]
    own: Line | None
    """The viewer's line, on whichever page it stands."""
    previous: int | None
    next: int | None


@dataclass(frozen=True)
class Leaderboard:
    difficulty: str
    no_guess: bool = False
    flagless: bool = False
    period: Period = Period.ALL
    friends_of: Player | None = None

    def page(self, viewer: Player | None, number: int = 1) -> Page:
        if self.difficulty not in PRESETS:
            message = f"There is a leaderboard for each of: {', '.join(PRESETS)}."
            raise Refusal("not_found", message, status=404)
        # One line more tells whether there is a next page, without counting them all.
        lines = self.top(viewer, size=PAGE_SIZE + 1, skip=(number - 1) * PAGE_SIZE)
        return Page(
            lines[:PAGE_SIZE],
            own=self.line_of(viewer) if viewer else None,
            previous=number - 1 or None,
            next=number + 1 if len(lines) > PAGE_SIZE else None,
        )

    def top(self, viewer: Player | None, *, size: int = PAGE_SIZE, skip: int = 0) -> list[Line]:
        bests = self._bests().order_by("time_ms", "won_at", "game_id")[skip : skip + size]
        return _lines(viewer, bests, first_rank=skip + 1)

    def line_of(self, player: Player) -> Line | None:
        """The player's own line, however far down it is."""
        best = self._bests().filter(player=player).select_related("game").first()
        return Line(self.rank_of(best.game), player, best.game, linked=True) if best else None

    def rank_of(self, win: Game) -> int:
        """The place that this win holds, or would hold if its player had no better one."""
        assert win.time_ms is not None
        bests = self._bests()
        faster = bests.filter(time_ms__lt=win.time_ms).count()
        ties = bests.filter(time_ms=win.time_ms).values_list("won_at", "game_id")
        return faster + sum(tie < (win.ended_at, win.pk) for tie in ties) + 1

    def _bests(self) -> QuerySet[Best]:
        bests = Best.objects.filter(
            difficulty=self.difficulty,
            period=self.period.key(timezone.now()),
            # A bare boolean compiles to `NOT column`, for which SQLite uses no index.
            no_guess=Value(self.no_guess),
            flagless=Value(self.flagless),
        )
        if self.friends_of:
            return bests.filter(player__in=self.friends_of.with_friends())
        return bests


def _lines(viewer: Player | None, page: QuerySet[Best], first_rank: int) -> list[Line]:
    bests = list(page.select_related("player", "game"))
    games = [best.game for best in bests]
    prefetch_related_objects(games, rosters())
    visible = set(access.visible_among(viewer, games))
    return [
        Line(rank, best.player, best.game, best.game in visible)
        for rank, best in enumerate(bests, first_rank)
    ]

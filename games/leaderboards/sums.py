"""Reading the sum of each player's best times on the three classic boards."""

from dataclasses import dataclass
from datetime import datetime
from typing import NamedTuple

from django.db.models import QuerySet

from games.engine.difficulty import PRESETS, Difficulty
from games.leaderboards.reading import PAGE_SIZE, Table
from games.models import BestSum
from games.players.models import Player

SUM_ORDER = ("missing", "time_ms", "won_at", "player_id")


class SumLine(NamedTuple):
    rank: int | None
    """None while a board is missing, like `time_ms`."""
    player: Player
    time_ms: int | None
    times: dict[str, int | None]
    won_at: datetime

    @property
    def missing(self) -> list[Difficulty]:
        return [PRESETS[key] for key, time_ms in self.times.items() if time_ms is None]


@dataclass(frozen=True)
class SumLeaderboard(Table[SumLine]):
    """Those who have all three, and then, unranked, those who are one board short, or two."""

    no_guess: bool = False
    flagless: bool = False
    friends_of: Player | None = None

    def top(self, viewer: Player | None, *, size: int = PAGE_SIZE, skip: int = 0) -> list[SumLine]:
        sums = self.in_order().select_related("player")[skip : skip + size]
        return [sum_line(each, each.player, rank) for rank, each in enumerate(sums, skip + 1)]

    def in_order(self) -> QuerySet[BestSum]:
        return self._sums().order_by(*SUM_ORDER)

    def line_of(self, player: Player) -> SumLine | None:
        own = self._sums().filter(player=player).first()
        return sum_line(own, player, None if own.missing else self._rank_of(own)) if own else None

    def _rank_of(self, own: BestSum) -> int:
        whole = self._sums().filter(missing=0)
        faster = whole.filter(time_ms__lt=own.time_ms).count()
        ties = whole.filter(time_ms=own.time_ms).values_list("won_at", "player_id")
        return faster + sum(tie < (own.won_at, own.player_id) for tie in ties) + 1

    def _sums(self) -> QuerySet[BestSum]:
        return self._selected(BestSum.objects.all())


def sum_line(row: BestSum, player: Player, rank: int | None) -> SumLine:
    if row.missing:
        return SumLine(None, player, None, row.times, row.won_at)
    return SumLine(rank, player, row.time_ms, row.times, row.won_at)

"""Which patterns have lately cost a player the most games, and the most time."""

from collections import Counter
from typing import NamedTuple

from games.models.modes import modes_with
from games.players.models import Player
from games.puzzles.recent_games import LOOKED_AT, recent_games
from games.puzzles.themes import THEMES, Theme

LISTED = 3


class WeakSpots(NamedTuple):
    losses: list[tuple[Theme, int]]
    pauses: list[tuple[Theme, float]]
    """The seconds spent beyond the player's usual pace."""
    looked_at: int = LOOKED_AT


def weak_spots_of(player: Player) -> WeakSpots | None:
    losses: Counter[str] = Counter()
    paused_ms: Counter[str] = Counter()
    # A retry begins with its source's moves, which would count twice.
    games = recent_games(player).filter(mode__in=modes_with(is_copy=False))
    for review in games.values_list("review", flat=True):
        if (verdict := review.get("verdict")) and (pattern := verdict.get("pattern")):
            losses[pattern] += 1
        for hesitation in review.get("hesitations", ()):
            paused_ms[hesitation["pattern"]] += hesitation["ms"]
    if not (losses or paused_ms):
        return None
    return WeakSpots(
        [(THEMES[pattern], count) for pattern, count in losses.most_common(LISTED)],
        [(THEMES[pattern], ms / 1000) for pattern, ms in paused_ms.most_common(LISTED)],
    )

"""Finding somebody a public ghost near their pace. It reads no more at a million games."""

import math
from collections.abc import Iterator
from statistics import median_low

from django.db.models import Max

from games import access
from games.engine.difficulty import PRESETS, in_the_order_offered
from games.engine.state import Status
from games.ghosts import sources
from games.leaderboards.reading import Period
from games.models import Best, Game, Standing
from games.models.game import GameQuerySet
from games.models.modes import modes_with, traits_of
from games.players.models import Player, Visibility

OWN_GAMES_READ = 200
BESTS_EACH_WAY = 100
NEWEST_ROWS = 2000
MOST_ROWS_PASSED = 100_000
SHORTLIST = 20
# The pace of somebody who has yet to win: a minute on Beginner.
NEWCOMERS_MS_A_MINE = 6000


def near(viewer: Player | None, difficulty: str | None = None) -> Game | None:
    """On the first board that has one: this one if they have won on it, then those they play."""
    paces, raced = _form_of(viewer) if viewer else ({}, set())
    classics = [board.key for board in in_the_order_offered()[:3]]
    wanted = [difficulty] if difficulty and difficulty in paces else []
    for key in dict.fromkeys([*wanted, *list(paces)[:3], *classics]):
        pace_ms = paces.get(key) or NEWCOMERS_MS_A_MINE * PRESETS[key].mines
        for games in _likely(key, pace_ms):
            if found := _nearest(games, viewer, pace_ms, raced):
                return found
    return None


def _form_of(player: Player) -> tuple[dict[str, int], set[int]]:
    """Their usual time on each board, the last won first; and the ghosts they have just raced."""
    recent = player.games.filter(ended_at__isnull=False).order_by("-ended_at")[:OWN_GAMES_READ]
    columns = "difficulty", "status", "mode", "time_ms", "ghost_race__source"
    times: dict[str, list[int]] = {}
    raced = set()
    for key, status, mode, time_ms, source_id in recent.values_list(*columns):
        if source_id:
            raced.add(source_id)
        if status == Status.WON and key in PRESETS and traits_of(mode).leaves_a_ghost:
            times.setdefault(key, []).append(time_ms or 0)
    bests = player.bests.filter(period=Period.ALL, flagless=False, difficulty__in=PRESETS)
    for key, time_ms in bests.order_by("-won_at").values_list("difficulty", "time_ms"):
        times.setdefault(key, [time_ms])
    return {key: median_low(each) for key, each in times.items()}, raced


def _likely(difficulty: str, pace_ms: int) -> Iterator[GameQuerySet]:
    """The bests around that time, and else the newest wins: a quiet site may have only guests'."""
    # `flagless=False` becomes `NOT flagless`, for which SQLite would read the whole table.
    table = Best.objects.filter(difficulty=difficulty, period=Period.ALL, flagless__in=[False])
    ids: list[int] = []
    for no_guess in False, True:
        bests = table.filter(no_guess__in=[no_guess]).values_list("game", flat=True)
        ids += bests.filter(time_ms__gte=pace_ms).order_by("time_ms")[:BESTS_EACH_WAY]
        ids += bests.filter(time_ms__lt=pace_ms).order_by("-time_ms")[:BESTS_EACH_WAY]
    yield Game.objects.filter(pk__in=ids)
    newest = Game.objects.aggregate(newest=Max("pk", default=0))["newest"]
    recent = Game.objects.filter(pk__range=(newest - MOST_ROWS_PASSED, newest)).order_by("-pk")
    # A collection comes in all at once, and would push everything else out of sight.
    elsewhere = modes_with(was_played_elsewhere=True)
    recent = recent.exclude(mode__in=elsewhere, visibility=Visibility.PRIVATE)
    yield Game.objects.filter(pk__in=recent.values("pk")[:NEWEST_ROWS], difficulty=difficulty)


def _nearest(
    games: GameQuerySet, viewer: Player | None, pace_ms: int, raced: set[int]
) -> Game | None:
    fair = games.known().filter(
        mode__in=modes_with(leaves_a_ghost=True),
        status=Status.WON,
        visibility=Visibility.PUBLIC,
        standing__in=[Standing.CLEAR, Standing.RELEASED],
        was_paused=False,
        hinted=False,
    )
    distances = {
        pk: (pk in raced, abs(math.log((time_ms or 1) / pace_ms)), pk)
        for pk, time_ms, owner_id in fair.values_list("pk", "time_ms", "owner")
        if not (viewer and owner_id == viewer.pk)
    }
    closest = sorted(distances, key=distances.__getitem__)[:SHORTLIST]
    allowed = (
        game
        for game in access.visible_among(viewer, Game.objects.with_seats().filter(pk__in=closest))
        if game.owner and game.owner.is_active and not sources.why_no_ghost(game)
    )
    return min(allowed, key=lambda game: distances[game.pk], default=None)

from django.db import models

from games.engine.difficulty import PRESETS
from games.engine.state import Status
from games.models import Game, SharedLayout, Standing
from games.players.models import Player

# Sixteen columns fit a phone without scrolling, and take minutes rather than a lunch break.
BOARD = PRESETS["intermediate"]


class Day(models.Model):
    """A date's deal. It exists from the moment that somebody first plays it."""

    date = models.DateField(primary_key=True)
    layout = models.OneToOneField(SharedLayout, models.PROTECT, related_name="day")

    def __str__(self) -> str:
        return self.date.isoformat()


class AttemptQuerySet(models.QuerySet["Attempt"]):
    def ranked(self) -> "AttemptQuerySet":
        """The wins that belong on a leaderboard, in its order: the fastest, then the earliest."""
        return self.filter(
            game__status=Status.WON,
            game__standing__in=[Standing.CLEAR, Standing.RELEASED],
            player__is_active=True,
        ).order_by("game__time_ms", "game__ended_at", "game_id")


class Attempt(models.Model):
    """An account's one try at a day. It stays spent even if its game is deleted."""

    day = models.ForeignKey(Day, models.CASCADE, related_name="attempts")
    player = models.ForeignKey(
        Player, models.CASCADE, related_name="daily_attempts", db_index=False
    )
    game = models.OneToOneField(Game, models.SET_NULL, null=True, related_name="daily_attempt")

    objects = AttemptQuerySet.as_manager()

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "day"], name="one_try_a_day")]

    def __str__(self) -> str:
        return f"{self.player} on {self.day_id}"

    @property
    def status(self) -> Status:
        return Status(self.game.status) if self.game else Status.ABANDONED

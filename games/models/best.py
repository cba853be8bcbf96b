from django.db import models

from games.models.game import Game
from games.players.models import Player

# The boards that have a table of 3BV/s, and whose times make the sum.
CLASSIC = ("beginner", "intermediate", "expert")


class Best(models.Model):
    """A player's fastest ranked win on one leaderboard, as `leaderboards.ranking` derives it."""

    difficulty = models.CharField(max_length=24)
    no_guess = models.BooleanField()
    flagless = models.BooleanField(help_text="Whether this is the table of no-flag wins.")
    period = models.CharField(max_length=10, help_text="`all`, an ISO week or a day.")
    player = models.ForeignKey(Player, models.CASCADE, related_name="bests", db_index=False)
    game = models.ForeignKey(Game, models.CASCADE, related_name="+")
    time_ms = models.PositiveBigIntegerField()
    won_at = models.DateTimeField()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["player", "difficulty", "period", "no_guess", "flagless"], name="one_best"
            )
        ]
        indexes = [
            models.Index(
                fields=[
                    "difficulty",
                    "period",
                    "no_guess",
                    "flagless",
                    "time_ms",
                    "won_at",
                    "game",
                ],
                name="bests_in_order",
            )
        ]

    def __str__(self) -> str:
        return f"{self.player}: {self.time_ms} ms on {self.difficulty}"


class BestSpeed(models.Model):
    """A player's ranked win with the most 3BV/s on a classic board, of all time."""

    difficulty = models.CharField(max_length=24)
    no_guess = models.BooleanField()
    flagless = models.BooleanField(help_text="Whether this is the table of no-flag wins.")
    player = models.ForeignKey(Player, models.CASCADE, related_name="best_speeds", db_index=False)
    game = models.ForeignKey(Game, models.CASCADE, related_name="+")
    # One division of whole numbers, so equal speeds are equal floats and a tie is a tie.
    speed = models.FloatField("3BV/s")
    won_at = models.DateTimeField()

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["player", "difficulty", "no_guess", "flagless"], name="one_best_speed"
            )
        ]
        indexes = [
            models.Index(
                fields=["difficulty", "no_guess", "flagless", "-speed", "won_at", "game"],
                name="best_speeds_in_order",
            )
        ]

    def __str__(self) -> str:
        return f"{self.player}: {self.speed:.2f} 3BV/s on {self.difficulty}"


class BestSum(models.Model):
    """A player's all-time `Best`s on the classic boards, added up. With all three, it ranks."""

    no_guess = models.BooleanField()
    flagless = models.BooleanField(help_text="Whether this is the table of no-flag wins.")
    player = models.ForeignKey(Player, models.CASCADE, related_name="best_sums", db_index=False)
    beginner_ms = models.PositiveBigIntegerField(null=True, blank=True)
    intermediate_ms = models.PositiveBigIntegerField(null=True, blank=True)
    expert_ms = models.PositiveBigIntegerField(null=True, blank=True)
    missing = models.PositiveSmallIntegerField(help_text="How many of the three have no time.")
    time_ms = models.PositiveBigIntegerField(help_text="The sum of those that have one.")
    won_at = models.DateTimeField(help_text="That of the latest of them.")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["player", "no_guess", "flagless"], name="one_best_sum")
        ]
        indexes = [
            models.Index(
                fields=["no_guess", "flagless", "missing", "time_ms", "won_at", "player"],
                name="best_sums_in_order",
            )
        ]

    def __str__(self) -> str:
        return f"{self.player}: {self.time_ms} ms in all"

    @property
    def times(self) -> dict[str, int | None]:
        return {key: getattr(self, f"{key}_ms") for key in CLASSIC}

from django.db import models

from games.models.game import Game
from games.players.models import Player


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

from django.db import models

from games.models import Game
from games.players.models import Player


class GhostRace(models.Model):
    """Ties a ghost race's game to the win that it is run against. It goes with either."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="ghost_race")
    source = models.ForeignKey(Game, models.CASCADE, related_name="races_against")
    rival = models.ForeignKey(
        Player,
        models.CASCADE,
        related_name="+",
        help_text="The source's player. It spares a merge or a deletion a search of their games.",
    )

    def __str__(self) -> str:
        return f"{self.game} against {self.source}"


class Notice(models.Model):
    """What a ghost's player is told of one friend's tries at it, however many those are."""

    receiver = models.ForeignKey(Player, models.CASCADE, related_name="+", db_index=False)
    racer = models.ForeignKey(Player, models.CASCADE, related_name="+")
    source = models.ForeignKey(Game, models.CASCADE, related_name="+", db_index=False)
    latest = models.ForeignKey(Game, models.CASCADE, related_name="+")
    fastest = models.ForeignKey(
        Game,
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="+",
        help_text="Of the tries before the latest that cleared the board.",
    )
    tries = models.PositiveIntegerField(default=1)
    raced_at = models.DateTimeField()
    announced_at = models.DateTimeField(
        null=True, blank=True, help_text="When it popped up. Dismissing it empties this."
    )

    class Meta:
        constraints = [models.UniqueConstraint(fields=["source", "racer"], name="one_ghost_notice")]
        indexes = [
            models.Index(fields=["receiver", "-raced_at"], name="ghost_notices_of_a_player"),
            models.Index(
                fields=["announced_at"],
                condition=models.Q(announced_at__isnull=False),
                name="ghost_notices_announced",
            ),
        ]

    def __str__(self) -> str:
        return f"{self.racer} against {self.source}"

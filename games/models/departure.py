from django.db import models
from django.utils import timezone

from games.players.models import Player


class Departure(models.Model):
    """A deletion or a merge that has begun. It goes with the player's row, in the last step."""

    player = models.OneToOneField(
        Player, models.CASCADE, primary_key=True, related_name="departure"
    )
    heir = models.ForeignKey(
        Player,
        models.SET_NULL,
        null=True,
        blank=True,
        related_name="arrivals",
        help_text="The account that a guest is merged into. A deleted player has none.",
    )
    claimed_until = models.DateTimeField(
        default=timezone.now, help_text="Until then, other processes leave it alone."
    )

    def __str__(self) -> str:
        return f"{self.player} leaves"

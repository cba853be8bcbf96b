"""What lets a player's ended games be summed up without a lock, and the sums be kept."""

from collections.abc import Collection
from datetime import datetime, timedelta

from django.db import models, transaction
from django.db.models import F
from django.utils import timezone

from games.players.models import Player, Visibility

# A game is given its `ended_at` before it is committed, and by any machine's clock.
SETTLES_IN = timedelta(minutes=2)


def settled_before() -> datetime:
    """No game that ended before this is still to be committed."""
    return timezone.now() - SETTLES_IN


class HistoryQuerySet(models.QuerySet["History"]):
    @transaction.atomic(savepoint=False)
    def count_up(self, counter: str, player_ids: Collection[int]) -> None:
        players = Player.objects.filter(pk__in=player_ids).order_by("pk")
        for pk in players.select_for_update(no_key=True).values_list("pk", flat=True):
            if not self.filter(player=pk).update(**{counter: F(counter) + 1}):
                self.create(player_id=pk, **{counter: 1})


class History(models.Model):
    """Counters by which a long read can tell that it was overtaken. Without a row, both are 0."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="history")
    revision = models.PositiveIntegerField(default=0, help_text="Changes to settled games.")
    rebuilds = models.PositiveIntegerField(default=0, help_text="Of the player's bests.")
    sifted_before = models.DateTimeField(null=True, blank=True)
    contenders = models.JSONField(
        default=list, blank=True, help_text="The wins before then that the last rebuild kept."
    )

    objects = HistoryQuerySet.as_manager()

    class Meta:
        verbose_name_plural = "histories"

    def __str__(self) -> str:
        return f"The history of {self.player}"


class Tally(models.Model):
    """A profile's figures up to one settled game. It is a cache, and may be deleted at any time."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="tallies", db_index=False)
    audience = models.CharField(
        max_length=7, choices=Visibility, help_text="The narrowest whose games are counted."
    )
    revision = models.PositiveIntegerField(help_text="That of the history, or else it is void.")
    last_ended_at = models.DateTimeField()
    last_game_id = models.BigIntegerField()
    figures = models.JSONField()

    class Meta:
        verbose_name_plural = "tallies"
        constraints = [models.UniqueConstraint(fields=["player", "audience"], name="one_tally")]

    def __str__(self) -> str:
        return f"The figures of {self.player}"

from datetime import timedelta

from django.db import models
from django.db.models import Q
from django.urls import reverse
from django.utils import timezone

from games.models.event import Event
from games.models.game import Game
from games.models.modes import Mode
from games.models.room import Room
from games.models.shapes import Contribution
from games.players.models import Visibility

# Somebody who reaches their board this long after "go" did not see the race begin.
LATE_AFTER = timedelta(seconds=10)


class RoundQuerySet(models.QuerySet["Round"]):
    def open(self) -> "RoundQuerySet":
        return self.filter(closed_at=None)


class Round(models.Model):
    """One co-op game; one race, with a game for each racer; or an arena, with many for each."""

    room = models.ForeignKey(Room, models.CASCADE, related_name="rounds", db_index=False)
    number = models.PositiveIntegerField()
    mode = models.CharField(max_length=8, choices=Mode)
    created_at = models.DateTimeField(default=timezone.now)
    event = models.ForeignKey(Event, models.CASCADE, null=True, blank=True, related_name="played")
    is_void = models.BooleanField(default=False, db_default=False, help_text="It does not count.")
    visibility = models.CharField(
        max_length=7,
        choices=Visibility,
        default=Visibility.PUBLIC,
        db_default=Visibility.PUBLIC,
        help_text="Its room's, when it began.",
    )
    opens_at = models.DateTimeField(null=True, blank=True, help_text="A race's first 'go'.")
    closes_at = models.DateTimeField(null=True, blank=True, help_text="A race's time limit.")
    closed_at = models.DateTimeField(null=True, blank=True)
    claimed_until = models.DateTimeField(
        null=True, blank=True, help_text="Some process is closing it, and has until then."
    )
    contributions: "models.JSONField[list[Contribution], list[Contribution]]" = models.JSONField(
        default=list, blank=True, help_text="What each seat did, once a co-op round has closed."
    )

    objects = RoundQuerySet.as_manager()

    class Meta:
        ordering = ["number"]
        constraints = [
            models.UniqueConstraint(fields=["room", "number"], name="one_round_a_number"),
            models.UniqueConstraint(
                fields=["room"], condition=Q(closed_at=None), name="one_open_round"
            ),
        ]

    def __str__(self) -> str:
        return f"Round {self.number}"

    def get_absolute_url(self) -> str:
        return reverse("race-replay", args=[self.room.code, self.number])

    @property
    def games(self) -> "models.QuerySet[Game]":
        """In an arena, each player's latest."""
        return (
            Game.objects.with_seats()
            .filter(entry__round=self, entry__is_replaced=False)
            .select_related("entry")
            .order_by("pk")
        )


class Entry(models.Model):
    """Joins a game to its round. A racer's result is filled in when the round closes."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="entry")
    round = models.ForeignKey(Round, models.CASCADE, related_name="entries")
    has_left = models.BooleanField(default=False, help_text="The racer left in mid-game.")
    was_opened = models.BooleanField(
        default=False,
        db_default=False,
        help_text="The racer's socket reached this game by its start.",
    )
    is_replaced = models.BooleanField(
        default=False, db_default=False, help_text="In an arena: its player has had a later board."
    )
    place = models.PositiveSmallIntegerField(null=True, blank=True)
    progress = models.PositiveSmallIntegerField(default=0, help_text="Per cent.")
    mines_hit = models.PositiveSmallIntegerField(default=0)
    rating_change = models.SmallIntegerField(null=True, blank=True)

    class Meta:
        verbose_name_plural = "entries"

    def __str__(self) -> str:
        return f"Game {self.pk} of round {self.round_id}"

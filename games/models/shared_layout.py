from django.db import models
from django.utils import timezone


class SharedLayout(models.Model):
    """One deal that several games are played on: a race's round, or a day's board."""

    mines = models.BinaryField()
    opening = models.PositiveSmallIntegerField(help_text="The cell that every game starts from.")
    sealed_until = models.DateTimeField(db_index=True)
    open_to_finishers = models.BooleanField(
        default=False, help_text="Whoever has finished it may see everything at once."
    )
    open_to_watchers = models.BooleanField(
        default=False, help_text="Those who are not playing it may watch while it is sealed."
    )

    def __str__(self) -> str:
        return f"Layout {self.pk}"

    @property
    def is_sealed(self) -> bool:
        return timezone.now() < self.sealed_until

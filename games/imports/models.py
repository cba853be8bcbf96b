from django.db import models
from django.db.models import Q
from django.utils import timezone

from games.models import Game
from games.players.models import Player


class Import(models.Model):
    """Where an imported game came from."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="imported")
    player = models.ForeignKey(Player, models.CASCADE, related_name="imports", db_index=False)
    digest = models.CharField(max_length=64, help_text="The SHA-256 of the file.")
    file_name = models.CharField(max_length=255)
    format = models.CharField(max_length=8)
    program = models.CharField(max_length=64, blank=True)
    recorded_player = models.CharField(max_length=64, blank=True, help_text="As the file has it.")
    is_dated = models.BooleanField(help_text="If the file is not, its game has the import's date.")
    stored_bytes = models.PositiveIntegerField()
    imported_at = models.DateTimeField(default=timezone.now)
    review_due_at = models.DateTimeField(
        null=True, blank=True, help_text="Not the game's own, whose line it would lengthen."
    )

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "digest"], name="one_import")]
        indexes = [
            models.Index(fields=["player", "stored_bytes"], name="imports_storage"),
            models.Index(
                fields=["-game"], condition=Q(review_due_at__isnull=False), name="imports_to_review"
            ),
        ]

    def __str__(self) -> str:
        return self.file_name


class Content(models.Model):
    """The large part of an import. It is apart, so that nothing else reads or rewrites it."""

    source = models.OneToOneField(Import, models.CASCADE, primary_key=True, related_name="content")
    original = models.BinaryField(help_text="The file, compressed with zlib.")
    pointer = models.BinaryField(help_text="As `games.imports.pointers` packs it.")

    def __str__(self) -> str:
        return f"The content of import {self.pk}"

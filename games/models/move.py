"""The tables of the move log. Only `games.core.movelog` writes them, and it and `clicks` read."""

from django.db import models

from games.engine.state import Kind
from games.models.game import Game


class Move(models.Model):
    """One line of a game's log, until it is packed."""

    # The table's only index: these rows outnumber all others a hundred to one.
    pk = models.CompositePrimaryKey("game", "position")
    game = models.ForeignKey(Game, models.CASCADE, related_name="moves", db_index=False)
    elapsed_ms = models.PositiveBigIntegerField()
    position = models.PositiveIntegerField()
    seen = models.PositiveIntegerField(null=True, blank=True)
    seat = models.PositiveSmallIntegerField()
    cell = models.PositiveSmallIntegerField(null=True, blank=True)
    kind = models.CharField(max_length=7, choices=[(kind.value, kind.title()) for kind in Kind])
    client_id = models.CharField(max_length=32, blank=True)

    def __str__(self) -> str:
        return f"Move {self.position + 1}: {self.kind}"


class PackedLog(models.Model):
    """A game's first moves, or all of them, as one value of `games.engine.packing`."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True, related_name="packed_log")
    length = models.PositiveIntegerField()
    value = models.BinaryField()

    def __str__(self) -> str:
        return f"{self.length} packed moves"


class Checkpoint(models.Model):
    """A game's state after its first moves. It is a cache, and may be deleted at any time."""

    game = models.OneToOneField(Game, models.CASCADE, primary_key=True)
    length = models.PositiveIntegerField()
    state = models.BinaryField()

    def __str__(self) -> str:
        return f"Checkpoint after move {self.length}"

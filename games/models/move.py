from django.db import models

from games.engine.state import Kind
from games.models.game import Game


class Move(models.Model):
    """One line of a game's log. `games.core.movelog` reads and writes these."""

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

from django.db import models
from django.utils import timezone

from games.players.models import Player


class FinishedLesson(models.Model):
    player = models.ForeignKey(
        Player, models.CASCADE, related_name="lessons_finished", db_index=False
    )
    lesson = models.SlugField(db_index=False)
    finished_at = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["player", "lesson"], name="finished_once")]

    def __str__(self) -> str:
        return f"{self.player}: {self.lesson}"

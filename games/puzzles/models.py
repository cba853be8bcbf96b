from django.db import models
from django.utils import timezone

from games.models import Game
from games.models.game import new_code
from games.players.models import Player
from games.puzzles import ratings
from games.solver.shapes import RowAndCol


class Question(models.Model):
    """A position with a safe cell. Its mines are not kept: only what can be proved is right."""

    code = models.CharField(max_length=16, unique=True, default=new_code, editable=False)
    theme = models.CharField(max_length=24)
    board: "models.JSONField[list[str], list[str]]" = models.JSONField()
    mines = models.PositiveSmallIntegerField()
    safe: "models.JSONField[list[RowAndCol], list[RowAndCol]]" = models.JSONField()
    clues: "models.JSONField[list[RowAndCol], list[RowAndCol]]" = models.JSONField()
    mu = models.FloatField()

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return f"{self.theme} {self.code}"

    @property
    def points(self) -> int:
        return ratings.points_of(self.mu)


class Puzzle(Question):
    """Drawn for everybody. A theme's puzzles are a shelf, which each player goes along by id."""

    sigma = models.FloatField(default=ratings.PUZZLES_FIRST_SIGMA)

    class Meta:
        indexes = [models.Index(fields=["theme", "id"], name="shelf_of_a_theme")]


class Mistake(Question):
    """The position before a player's fatal click. With no `safe`, it was too hard to work out."""

    player = models.ForeignKey(Player, models.CASCADE, related_name="mistakes", db_index=False)
    game = models.OneToOneField(Game, models.CASCADE, related_name="mistake")
    due_at = models.DateTimeField(null=True, default=timezone.now, help_text="None once solved.")

    class Meta:
        indexes = [models.Index(fields=["player", "due_at"], name="mistakes_due")]

    @property
    def is_due(self) -> bool:
        return self.due_at is not None and self.due_at <= timezone.now()


class Puzzler(models.Model):
    """A player's record. Its row is locked for whatever they do with puzzles."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="puzzler")
    mu = models.FloatField(default=ratings.PLAYERS_FIRST_MU)
    sigma = models.FloatField(default=ratings.PLAYERS_FIRST_SIGMA)
    solved = models.PositiveIntegerField(default=0)
    missed = models.PositiveIntegerField(default=0)
    best_rush = models.PositiveSmallIntegerField(default=0)
    places: "models.JSONField[dict[str, int], dict[str, int]]" = models.JSONField(
        default=dict, help_text="For each theme, the id of the last puzzle that they were given."
    )

    def __str__(self) -> str:
        return str(self.player)

    @classmethod
    def of(cls, player: Player | None) -> "Puzzler":
        """Unsaved, for somebody who has yet to be given a puzzle."""
        return (player and cls.objects.filter(player=player).first()) or cls()

    @classmethod
    def locked(cls, player: Player) -> "Puzzler":
        return cls.objects.select_for_update().get_or_create(player=player)[0]

    @property
    def points(self) -> int:
        return ratings.points_of(self.mu)


class FirstAnswer(models.Model):
    player = models.ForeignKey(Player, models.CASCADE, related_name="first_answers", db_index=False)
    puzzle = models.ForeignKey(Puzzle, models.CASCADE, related_name="first_answers")
    is_correct = models.BooleanField()

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["player", "puzzle"], name="one_first_answer")
        ]

    def __str__(self) -> str:
        return f"{self.player} on {self.puzzle}"


class Rush(models.Model):
    """A player's latest."""

    player = models.OneToOneField(Player, models.CASCADE, primary_key=True, related_name="rush")
    puzzle = models.ForeignKey(Puzzle, models.CASCADE, related_name="+")
    turn = models.PositiveIntegerField(help_text="Counts on from rush to rush, for stale tabs.")
    ends_at = models.DateTimeField()
    score = models.PositiveSmallIntegerField(default=0)
    misses = models.PositiveSmallIntegerField(default=0)
    best_before = models.PositiveSmallIntegerField()

    def __str__(self) -> str:
        return f"{self.player}: {self.score}"

    @property
    def is_running(self) -> bool:
        return timezone.now() < self.ends_at

"""Choosing a player's next puzzle: one near their level, and never one that they have had.

A player keeps their place on each theme's shelf, so this costs the same after any number.
"""

import random
from math import exp

from django.db import transaction
from django.db.models import Exists, OuterRef

from games.players.models import Player
from games.puzzles import ratings, stock
from games.puzzles.models import FirstAnswer, Puzzle, Puzzler
from games.puzzles.themes import THEMES
from games.runtime import background
from games.runtime.shares import Caller
from games.solver.shapes import Pattern

# More are ordered when a player has fewer than this left on a shelf.
LOW_STOCK = 25
# Of the next few on a shelf, the first is taken unless another is a whole band nearer.
COMPARED, BAND_POINTS = 3, 150
THEME_SPREAD_POINTS = 200


def next_for(
    player: Player, caller: Caller, *, pattern: Pattern | None = None, points: int | None = None
) -> Puzzle:
    """Near `points`, which are by default the player's own."""
    while True:
        with transaction.atomic():
            puzzler = Puzzler.locked(player)
            level = puzzler.points if points is None else points
            pattern = pattern or _theme_near(level)
            puzzle, left = _take(puzzler, pattern, level)
        if left < LOW_STOCK:
            background.wait_for(stock.order, pattern)
        if puzzle:
            return puzzle
        stock.draw_now(pattern, caller)


def _theme_near(level: int) -> Pattern:
    points = [theme.points for theme in THEMES.values()]
    level = max(min(points), min(level, max(points)))
    weights = [exp(-(((each - level) / THEME_SPREAD_POINTS) ** 2)) for each in points]
    return random.choices(list(THEMES.values()), weights)[0].pattern


def _take(puzzler: Puzzler, pattern: Pattern, level: int) -> tuple[Puzzle | None, int]:
    """Also returns how many were ahead of the player, up to `LOW_STOCK`."""
    # A friend's link may have led them to one further along.
    answered = FirstAnswer.objects.filter(player=puzzler.pk, puzzle=OuterRef("pk"))
    shelf = Puzzle.objects.filter(theme=pattern, pk__gt=puzzler.places.get(pattern, 0))
    ahead = list(shelf.exclude(Exists(answered)).order_by("pk").values_list("pk", "mu")[:LOW_STOCK])
    if not ahead:
        return None, 0
    bands = {pk: abs(ratings.points_of(mu) - level) // BAND_POINTS for pk, mu in ahead[:COMPARED]}
    puzzler.places[pattern.value] = chosen = min(bands, key=bands.__getitem__)
    puzzler.save(update_fields=["places"])
    return Puzzle.objects.get(pk=chosen), len(ahead)

"""The games that wait for a review. They wait in the database, as `Game.review_due_at`."""

from datetime import timedelta
from typing import NamedTuple

from django.db import transaction
from django.utils import timezone

from games import news
from games.core import movelog
from games.engine.state import Action
from games.leaderboards import fair_play
from games.models import Game
from games.models.shapes import Review
from games.news.events import ReviewWanted

# A claim only puts the review off. If its process dies, the review falls due again.
LEASE = timedelta(seconds=30)


class Claim(NamedTuple):
    game: Game
    actions: list[Action]


def hurry(game: Game) -> None:
    """Somebody is looking at this game, so its review goes first."""
    if game.review_due_at:
        news.send_on_commit(ReviewWanted(game.pk))


def claim(game_id: int) -> Claim | None:
    """Take on a review, unless it is done or another process has it."""
    now = timezone.now()
    game = Game.objects.filter(pk=game_id)
    if not game.filter(review_due_at__lte=now).update(review_due_at=now + LEASE):
        return None
    claimed = game.select_related("shared_layout").first()
    return Claim(claimed, [move.action for move in movelog.read(claimed)]) if claimed else None


def oldest() -> int | None:
    due = Game.objects.filter(review_due_at__lte=timezone.now()).order_by("review_due_at")
    return due.values_list("pk", flat=True).first()


@transaction.atomic
def settle(game: Game, review: Review) -> None:
    """Store a review and its consequence together, so that a crash loses neither."""
    unreviewed = Game.objects.filter(pk=game.pk, review_due_at__isnull=False)
    if unreviewed.revise(review=review, review_due_at=None):
        fair_play.judge(game, review["luck"])

"""The games that wait for a review. They wait in the database, as `Game.review_due_at`."""

from collections.abc import Sequence
from datetime import timedelta
from typing import NamedTuple

from django.utils import timezone

from games import news
from games.core import movelog
from games.engine.state import Action, Status
from games.errors import Refusal
from games.leaderboards import fair_play
from games.models import Game
from games.models.shapes import Review
from games.news.events import ReviewWanted
from games.replays import long_games
from games.replays.jobs import PackedActions

# A claim only puts the review off. If its process dies, the review falls due again.
LEASE = timedelta(seconds=30)
FAILED: Review = {"review": "failed", "verdict": None, "luck": None}


class Claim(NamedTuple):
    game: Game
    actions: Sequence[Action]


def hurry(game: Game) -> None:
    """Somebody is looking at this game, so its review goes first."""
    is_decided = game.status in (Status.WON, Status.LOST)
    # An import waits in a line of its own.
    if game.review_due_at or (game.traits.was_played_elsewhere and is_decided and not game.review):
        news.send_on_commit(ReviewWanted(game.pk))


def claim(game_id: int) -> Claim | None:
    """Take on a review, unless it is done or another process has it."""
    now = timezone.now()
    game = Game.objects.filter(pk=game_id)
    if not game.filter(review_due_at__lte=now).update(review_due_at=now + LEASE):
        return None
    claimed = game.select_related("shared_layout").first()
    if claimed is None:
        return None
    try:
        return claim_of(claimed)
    except Refusal:  # Its log is damaged. Left due, it would be claimed again for ever.
        settle(claimed, FAILED)
        return None


def oldest() -> int | None:
    due = Game.objects.filter(review_due_at__lte=timezone.now()).order_by("review_due_at")
    return due.values_list("pk", flat=True).first()


def settle(game: Game, review: Review) -> None:
    """Its consequence first: after a crash in between, the review is only done again."""
    unreviewed = Game.objects.filter(pk=game.pk, review_due_at__isnull=False)
    if unreviewed.exists():
        fair_play.judge(game, review["luck"])
        unreviewed.revise(review=review, review_due_at=None)


def claim_of(game: Game) -> Claim:
    if long_games.is_long(game):
        return Claim(game, PackedActions(movelog.packed(game), game.length))
    return Claim(game, [move.action for move in movelog.read(game)])

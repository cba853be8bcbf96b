"""Reviews imported games, one at a time, while no game that was played here waits for its own."""

import asyncio
import time
from contextlib import suppress

from django.db.models import QuerySet
from django.utils import timezone

from games.errors import Refusal
from games.imports.models import Import
from games.models import Game
from games.models.shapes import Review
from games.news.events import ReviewWanted
from games.replays import backlog
from games.replays.chores import POLL_SECONDS, REST_SECONDS, findings
from games.runtime import background
from games.runtime.chores import chore
from games.runtime.drain import Drain
from games.runtime.shares import Busy

# If nobody waits for them, they keep the solver for a third of the time at most.
REST_PER_SECOND_OF_WORK = 2

_asked_for: set[int] = set()


class _Reviewing(Drain):
    rest_seconds = REST_SECONDS

    async def step(self) -> bool:
        if not await background.database(_any_due):
            _asked_for.clear()
            return False
        if await background.database(backlog.oldest):
            await asyncio.sleep(REST_SECONDS)
            return True
        began = time.monotonic()
        wanted = _asked_for.pop() if _asked_for else None
        if claim := await background.database(_claim, wanted):
            with suppress(Busy):  # It falls due again when its lease ends.
                await background.database(_settle, claim.game, await findings(claim))
        rest_until = time.monotonic() + (time.monotonic() - began) * REST_PER_SECOND_OF_WORK
        while not _asked_for and time.monotonic() < rest_until:  # noqa: ASYNC110
            await asyncio.sleep(REST_SECONDS)
        return True


line = _Reviewing()


def hear_of_reader(event: ReviewWanted) -> None:
    _asked_for.add(event.game_id)
    line.wake()


@chore(every=POLL_SECONDS)
async def find_unreviewed() -> None:
    line.wake()


def _due() -> QuerySet[Import]:
    """The newest first, so that a single file does not wait for somebody's whole collection."""
    return Import.objects.filter(review_due_at__lte=timezone.now()).order_by("-pk")


def _any_due() -> bool:
    return _due().exists()


def _claim(wanted: int | None) -> backlog.Claim | None:
    game_id = wanted or _due().values_list("pk", flat=True).first()
    lease_ends_at = timezone.now() + backlog.LEASE
    if game_id is None or not _due().filter(pk=game_id).update(review_due_at=lease_ends_at):
        return None
    game = Game.objects.filter(pk=game_id).first()
    if game is None:
        return None
    try:
        return backlog.claim_of(game)
    except Refusal:  # Its log is damaged. Left due, it would be claimed again for ever.
        _settle(game, backlog.FAILED)
        return None


def _settle(game: Game, review: Review) -> None:
    Game.objects.filter(pk=game.pk).revise(review=review)
    Import.objects.filter(pk=game.pk).update(review_due_at=None)

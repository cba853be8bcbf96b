"""Whether this process could serve a player now, which takes reading and committing."""

import asyncio
import time

from django.contrib.sessions.models import Session
from django.db import OperationalError, transaction
from django.utils import timezone
from django.utils.crypto import get_random_string

from games.live.writer import writer
from games.models import Game
from games.pacing import Duty
from games.runtime import background

# Inside the five seconds that the image's health check waits.
PATIENCE_SECONDS = 4
_AT_ONCE_SECONDS = 1

# Its own, so that a queue of sockets is not mistaken for an outage.
_thread = background.threads(1, "health", Duty.SOCKETS)
_trial: asyncio.Task[bool] | None = None


async def is_healthy() -> bool:
    """Those who ask at once share one trial, so that asking cannot crowd out the moves."""
    global _trial
    if _trial is None or _trial.done():
        _trial = background.spawn(_try_the_database())
    finished, _ = await asyncio.wait([_trial], timeout=PATIENCE_SECONDS)
    # A small write may find room where moves have just found none.
    return any(trial.result() for trial in finished) and not writer.is_failing


async def _try_the_database() -> bool:
    try:
        await background.on_thread(_thread, Game.objects.exists, keep_connection=False)
        await _try_a_commit()
    except Exception as error:
        background.log_failure("The health check", error)
        return False
    return True


async def _try_a_commit() -> None:
    began = time.monotonic()
    try:
        await writer.on_own_connection(_commit_nothing_lasting)
    except OperationalError:
        if time.monotonic() - began > _AT_ONCE_SECONDS:
            raise
        # The writer's connection may only have died in a restart that is long over.
        await writer.on_own_connection(_commit_nothing_lasting)


@transaction.atomic
def _commit_nothing_lasting() -> None:
    """It must reach the disk, which an update that changes nothing need not."""
    Session.objects.create(pk=get_random_string(32), expire_date=timezone.now()).delete()

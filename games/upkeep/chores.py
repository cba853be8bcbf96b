"""The upkeep that a serving process does by itself."""

import asyncio
import logging
from functools import partial

from django.conf import settings

from games.common.sweeps import Sweep
from games.runtime import background
from games.runtime.chores import chore
from games.upkeep import monitoring, pruning

logger = logging.getLogger(__name__)

FIRST_PRUNE_SECONDS = 5
PRUNE_SECONDS = 3600
SAMPLE_SECONDS = 2

# A sweep often rests, which it must not do on a thread that sockets wait for.
_sweeper = background.threads(1, "sweeper")


@chore(every=FIRST_PRUNE_SECONDS, is_on=settings.AUTO_PRUNE)
async def prune_hourly() -> None:
    """The long wait comes last, so that a server which never runs for an hour still prunes."""
    for sweep in pruning.SWEEPS:
        try:
            await _run(sweep)
        except Exception as error:
            background.log_failure(f"Pruning ({sweep.label})", error)
    await asyncio.sleep(PRUNE_SECONDS)


async def _run(sweep: Sweep) -> None:
    keys = await background.on_thread(_sweeper, sweep.find, keep_connection=False)
    for batch in sweep.batches(keys):
        clear = partial(sweep.clear_batch, batch)
        await background.on_thread(_sweeper, clear, keep_connection=False)
        await asyncio.sleep(pruning.PAUSE_SECONDS)
    logger.info("%s: %d", sweep.label, len(keys))


@chore(every=SAMPLE_SECONDS, is_on=bool(settings.METRICS_TOKEN))
async def sample_metrics() -> None:
    monitoring.sample()

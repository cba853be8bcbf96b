"""The upkeep that a serving process does by itself."""

import asyncio
import logging

from django.conf import settings

from games.runtime import background
from games.upkeep import monitoring, pruning

logger = logging.getLogger(__name__)

FIRST_PRUNE_SECONDS = 5
PRUNE_SECONDS = 3600
SAMPLE_SECONDS = 2


async def prune_hourly() -> None:
    """The long wait comes last, so that a server which never runs for an hour still prunes."""
    for sweep in pruning.SWEEPS:
        try:
            await _run(sweep)
        except Exception as error:
            background.log_failure(f"Pruning ({sweep.label})", error)
    await asyncio.sleep(PRUNE_SECONDS)


async def _run(sweep: pruning.Sweep) -> None:
    keys = await background.database(sweep.find)
    for batch in sweep.batches(keys):
        await background.database(sweep.clear_batch, batch)
        await asyncio.sleep(pruning.PAUSE_SECONDS)
    logger.info("%s: %d", sweep.label, len(keys))


async def sample_metrics() -> None:
    monitoring.sample()


def _register() -> None:
    if settings.AUTO_PRUNE:
        background.every(FIRST_PRUNE_SECONDS)(prune_hourly)
    if settings.METRICS_TOKEN:
        background.every(SAMPLE_SECONDS)(sample_metrics)
        logging.getLogger().addHandler(monitoring.ErrorCounter(logging.ERROR))


_register()

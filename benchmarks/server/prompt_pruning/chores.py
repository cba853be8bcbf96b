from django.conf import settings

from benchmarks.server.prompt_pruning import SIGNAL
from games.runtime.chores import chore
from games.upkeep.chores import prune_hourly


@chore(every=0.05)
async def prune_when_asked() -> None:
    if (settings.DATA_DIR / SIGNAL).exists():
        await prune_hourly()

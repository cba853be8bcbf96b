"""Every feature's sweeps, in the order in which they run."""

from django.conf import settings
from django.utils.module_loading import import_string

from games.common.sweeps import Sweep

# SQLite has no queue for its lock: a waiting writer polls, and needs a gap to find.
PAUSE_SECONDS = 0.02

SWEEPS: tuple[Sweep, ...] = tuple(map(import_string, settings.SWEEPS))

"""`still_clock.py MANAGE_PY ARGUMENTS` runs that `manage.py` at the Unix time in $CLOCK_FILE.

Only the wall clock stands still. Timers use the monotonic one, and so go on firing.
"""

import os
import runpy
import sys
import time
from datetime import UTC, datetime
from pathlib import Path

from django.utils import timezone


def now_ms():
    return int(Path(os.environ["CLOCK_FILE"]).read_text())


time.time = lambda: now_ms() / 1000
time.time_ns = lambda: now_ms() * 1_000_000
timezone.now = lambda: datetime.fromtimestamp(time.time(), UTC)

if __name__ == "__main__":
    del sys.argv[0]
    sys.path[0] = str(Path(sys.argv[0]).parent)
    runpy.run_path(sys.argv[0], run_name="__main__")

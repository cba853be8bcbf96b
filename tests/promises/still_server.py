import sys
from pathlib import Path

from tests.support.server import ROOT, Server

_LAUNCHER = Path(__file__).with_name("still_clock.py")


class StillServer(Server):
    """The code in `source`, on a clock that moves only when it is told to.

    So no session, day or race runs out on it, and even the times in its answers can be compared.
    """

    def __init__(self, directory, now_ms, *, source=ROOT, **env):
        self._clock = Path(directory) / "clock"
        super().__init__(
            directory,
            command=(sys.executable, str(_LAUNCHER), str(source / "manage.py")),
            CLOCK_FILE=str(self._clock),
            DJANGO_SETTINGS_MODULE="config.settings",  # A release's passwords have the real hash.
            AUTO_PRUNE="off",  # It would strike at a different step in each run.
            HOLD_SPEED_FACTOR="1",
            **env,
        )
        self.now_ms = now_ms
        self.pass_time(0)

    def pass_time(self, seconds):
        self.now_ms += round(seconds * 1000)
        draft = self._clock.with_suffix(".next")
        draft.write_text(str(self.now_ms))
        draft.replace(self._clock)

"""Lets long work on the event loop go in short slices, and only while no click is waiting.

`games.pacing` does the like for work on a thread.
"""

import asyncio
from time import perf_counter

from games.pacing import clicks
from games.runtime.drain import Drain

SLICE_SECONDS = 0.0005
# A busy server always has a click under way, and long work must still get its share there.
PATIENCE_SECONDS = 0.005
# From a frame's arrival to its table: the socket is read, its consumer wakes, the table wakes.
_TURNS_TO_REACH_A_TABLE = 3


class _Slices(Drain):
    """Each step is one slice, shared equally by all who wait for it."""

    def __init__(self) -> None:
        super().__init__()
        self.share_ends = 0.0
        self._waiting: list[asyncio.Future[float]] = []

    def next_share(self) -> asyncio.Future[float]:
        """In seconds."""
        self._waiting.append(share := asyncio.get_running_loop().create_future())
        self.wake()
        return share

    async def step(self) -> bool:
        if self._waiting:
            seconds = await self._let_clicks_pass()
            waiting, self._waiting = self._waiting, []
            for share in waiting:
                if not share.cancelled():
                    share.set_result(seconds / len(waiting))
        return False

    async def _let_clicks_pass(self) -> float:
        """Returns the length of the next slice, which makes up for a wait."""
        began = perf_counter()
        for _ in range(_TURNS_TO_REACH_A_TABLE):
            await asyncio.sleep(0)
            if clicks.is_claimed:
                await clicks.released(within=PATIENCE_SECONDS)
                return max(SLICE_SECONDS, min(perf_counter() - began, PATIENCE_SECONDS))
        return SLICE_SECONDS


_slices = _Slices()


async def wait(setting_off: float = 0) -> None:
    """Call it between small pieces of work. It returns at once while the slice lasts.

    `setting_off` is roughly how many seconds of work a piece causes that will be done later.
    """
    left = max(0, _slices.share_ends - perf_counter())
    while left <= setting_off:
        setting_off -= left
        left = await _slices.next_share()
    _slices.share_ends = perf_counter() + left - setting_off

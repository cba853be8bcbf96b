"""A clock and a socket to give to a turn, a table or a hub."""

import asyncio
import json

from games.clock import Clock


class StillClock(Clock):
    """It moves only when it is told to."""

    def __init__(self, now_ms=1_900_000_000_000):
        self._now_ms, self._timers = now_ms, []

    def now_ms(self):
        return self._now_ms

    def call_later(self, seconds, callback):
        self._timers.append((self._now_ms + round(seconds * 1000), callback))

    def advance(self, ms):
        self._now_ms += ms
        timers, self._timers = self._timers, []
        for due_ms, callback in timers:
            if due_ms <= self._now_ms:
                callback()
            else:
                self._timers.append((due_ms, callback))


class Ear:
    """A socket that keeps what it is sent."""

    address = "192.0.2.1"

    def __init__(self, player=None):
        self.player_id = player.pk if player else None
        self.username = player.username if player else None
        self.closed, self.ending, self._heard = False, None, []

    def take(self):
        """What it has been sent since it was last asked."""
        heard, self._heard = self._heard, []
        return heard

    async def tell(self, message):
        self._heard.append(json.loads(json.dumps(message)))

    async def deliver(self, encoded):
        self._heard.append(json.loads(encoded["text"]))

    async def end(self, close_code, code, message):
        self.closed, self.ending = True, close_code

    async def end_for_failure(self, error):
        self.closed, self.ending = True, error


async def idle(drain):
    while drain.is_busy:  # noqa: ASYNC110 - a drain has nothing to wait on
        await asyncio.sleep(0.001)

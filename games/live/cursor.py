"""A player's cursor at one table, for the spectators who asked for it.

Only its latest point is kept, and only in memory. It goes through neither the table's queue nor
the crowd's backlog, so whoever is served late is sent where it is by then.
"""

import asyncio
from typing import TypeAlias

from games import news
from games.clock import Clock
from games.engine.state import State, Status
from games.live import watchers
from games.live.crowd import WAIT_PER_SPECTATOR_SECONDS, Crowd
from games.live.shapes import PlayerCursor
from games.news.events import CursorMoved
from games.pacing import clicks
from games.runtime import spare_time
from games.runtime.drain import Drain
from games.runtime.sockets import Client, deliver_all, frame

Point: TypeAlias = tuple[float, float]
"""A row and a column, in cells from the board's corner."""

# A page repeats a resting cursor every 2 s. A lost connection or process says no goodbye.
LAPSE_MS = 5000
# A little under a page's 50 ms, so that jitter skips none of its points.
MIN_REST_SECONDS = 0.03
# Spare time would go on through a slow commit, as moves must reach spectators. A cursor can wait
# longer, but not for ever: a busy server always has a click under way.
_WAITS_PER_ROUND = 25
_WAIT_SECONDS = 0.002


def is_shown_in(state: State) -> bool:
    return state.status in (Status.READY, Status.PLAYING)


class _Load:
    """The cursors that are moving in this process, and the sockets that they are going to."""

    cursors = sockets = 0

    def rest_after(self, sockets: int) -> float:
        """All cursors together get about a crowd's share of the time, and small ones go first."""
        rounds_worth = min(self.sockets, sockets * self.cursors)
        return max(MIN_REST_SECONDS, rounds_worth * WAIT_PER_SPECTATOR_SECONDS)


_load = _Load()


class Cursor(Drain):
    def __init__(self, game_id: int, crowd: Crowd, clock: Clock) -> None:
        super().__init__()
        self._game_id, self._crowd, self._clock = game_id, crowd, clock
        self._point: Point | None = None
        self._source: Client | None = None
        """The socket that put it there. None is one in another process."""
        self._lapses_at_ms: int | None = None
        self._sent: dict[Client, Point | None] = {}

    def add(self, spectator: Client) -> None:
        self._sent.setdefault(spectator)
        self.catch_up()

    def discard(self, socket: Client) -> None:
        self._sent.pop(socket, None)
        self.move(None, socket)
        if not watchers.are_any(self._game_id):  # The page now stops saying where it is.
            self.hide()

    def catch_up(self) -> None:
        """Serve whoever has just asked, or was passed over while held."""
        if self._sent:
            self.wake()

    def move(self, point: Point | None, source: Client | None) -> None:
        # A player's second tab cannot take away the cursor of the one that is in use.
        if point is None and (self._point is None or source is not self._source):
            return
        if source and watchers.are_elsewhere(self._game_id):
            news.send_to_peers(CursorMoved(self._game_id, *(point or (None, None))))
        if point is None:
            self.hide()
            return
        if self._lapses_at_ms is None:
            self._clock.call_later(LAPSE_MS / 1000, self._lapse)
        self._lapses_at_ms = self._clock.now_ms() + LAPSE_MS
        self._source = source
        self._show(point)

    def hide(self) -> None:
        self._source = None
        self._show(None)

    async def step(self) -> bool:
        """One round of everybody who has an older point, and then a rest."""
        behind = [socket for socket, sent in self._sent.items() if sent != self._point]
        if not behind:
            return False
        _load.cursors += 1
        _load.sockets += len(behind)
        try:
            await self._serve(behind)
            await asyncio.sleep(_load.rest_after(len(behind)))
        finally:
            _load.cursors -= 1
            _load.sockets -= len(behind)
        return False

    async def _serve(self, sockets: list[Client]) -> None:
        texts: dict[Point | None, str] = {}
        waits_left = _WAITS_PER_ROUND
        for socket in sockets:
            while clicks.is_claimed and waits_left:
                waits_left -= 1
                await asyncio.sleep(_WAIT_SECONDS)
            await spare_time.wait()
            # So that it never comes before the resume that it follows.
            await self._crowd.bring_up_to_date(socket)
            point = self._point
            if self._sent.get(socket, point) != point and not self._crowd.is_held(socket):
                self._sent[socket] = point
                if point not in texts:
                    texts[point] = frame(_message(point))["text"]
                await deliver_all(socket, (texts[point],))

    def _show(self, point: Point | None) -> None:
        if point != self._point:
            self._point = point
            self.catch_up()

    def _lapse(self) -> None:
        left_ms = (self._lapses_at_ms or 0) - self._clock.now_ms()
        if left_ms > 0:
            self._clock.call_later(left_ms / 1000, self._lapse)
        else:
            self._lapses_at_ms = None
            self.hide()


def _message(point: Point | None) -> PlayerCursor:
    row, col = point or (None, None)
    return {"type": "cursor", "row": row, "col": col}

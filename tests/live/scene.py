"""A table by itself, with a player and a spectator."""

import asyncio

from games.core import lifecycle
from games.engine import difficulty
from games.engine.layout import Layout
from games.engine.state import Kind
from games.live.table import Table
from games.live.turn import Request
from games.live.writer import Writer
from games.models import Game
from tests.support.games import reloaded
from tests.support.stand_ins import Ear, StillClock

LAYOUT = Layout.from_lines(["*....", ".....", "..*..", ".....", "....*"])
MINE, NUMBER, OTHER_NUMBER = 0, 1, 5


class HeldWriter(Writer):
    """Commits only when it is let."""

    def __init__(self):
        super().__init__()
        self.asked, self.let, self.failure = asyncio.Event(), asyncio.Event(), None

    async def commit(self, addition):
        self.asked.set()
        await self.let.wait()
        if self.failure:
            raise self.failure
        return await super().commit(addition)


class Scene:
    def __init__(self, player):
        board = difficulty.custom(5, 5, 3)
        self.game = reloaded(lifecycle.create(board, [player], layout=LAYOUT.to_bytes()))
        self.clock, self.player, self.spectator = StillClock(), Ear(player), Ear()

    async def open(self, writer=None):
        self.table = Table.of(self.game, clock=self.clock, writer=writer or Writer())
        self.table.join(self.player)
        self.table.join(self.spectator)
        await self.table.drained()
        return self.player.take(), self.spectator.take()

    def send(self, move_id, kind, cell):
        now_ms = self.clock.now_ms()
        self.table.submit(Request(self.player, move_id, 0, Kind(kind), cell, None, now_ms))

    async def stored_length(self):
        return (await Game.objects.aget(pk=self.game.pk)).length

"""A table by itself, on the test database, with no server."""

import asyncio
from datetime import UTC, datetime

import pytest
from asgiref.sync import sync_to_async
from django.db import OperationalError

from games.core import lifecycle
from games.engine import difficulty
from games.engine.layout import Layout
from games.engine.state import Action, Kind
from games.live import watchers
from games.live.table import Table, tables
from games.live.turn import Request
from games.live.writer import Writer
from games.models import Game
from games.runtime.sockets import NOT_FOUND
from tests.support.games import play, reloaded
from tests.support.stand_ins import Ear, StillClock, idle

pytestmark = pytest.mark.django_db(transaction=True)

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


@pytest.fixture
def scene(ada, monkeypatch):
    monkeypatch.setattr(watchers, "_here", type(watchers._here)())
    monkeypatch.setattr(watchers, "_changed", set())
    yield Scene(ada)
    tables.clear()


async def test_each_socket_is_greeted_in_its_own_role(scene):
    [own], [theirs] = await scene.open()
    assert (own["role"], own["can"]) == ("player", ["pause", "new", "hint"])
    assert (theirs["role"], theirs["can"], theirs["watchers"]) == ("spectator", [], 1)


async def test_nobody_hears_of_a_move_before_it_is_committed(scene):
    writer = HeldWriter()
    await scene.open(writer)

    scene.send("a", "reveal", NUMBER)
    await writer.asked.wait()
    assert scene.player.take() == scene.spectator.take() == []

    writer.let.set()
    await scene.table.drained()
    [diff] = scene.player.take()
    assert (diff["id"], scene.spectator.take(), await scene.stored_length()) == ("a", [diff], 1)


async def test_a_snapshot_reads_the_tables_own_clock(scene):
    await scene.open()
    scene.send("a", "reveal", NUMBER)
    await scene.table.drained()

    scene.clock.advance(42_000)
    await scene.table.show_board(scene.player)

    assert scene.player.take()[-1]["elapsed_ms"] == 42_000


async def test_the_board_is_shown_at_go_and_not_a_moment_before(scene):
    scene.game.opens_at = datetime.fromtimestamp(scene.clock.now_ms() / 1000 + 3, UTC)
    [waiting], _ = await scene.open()
    assert waiting["starts_in_ms"] == 3000

    scene.clock.advance(2999)
    await scene.table.drained()
    assert scene.player.take() == []

    scene.clock.advance(1)
    await scene.table.drained()
    [shown] = scene.player.take()
    assert shown["type"] == "snapshot" and "starts_in_ms" not in shown


async def test_a_table_that_another_process_beat_shows_what_it_missed_and_plays_again(scene):
    await scene.open()
    await sync_to_async(play)(scene.game, Action(Kind.REVEAL, NUMBER))

    scene.send("a", "reveal", OTHER_NUMBER)
    await scene.table.drained()

    assert [(diff["seq"], diff["id"]) for diff in scene.player.take()] == [(1, "m0"), (2, "a")]
    assert await scene.stored_length() == 2


async def test_a_failed_commit_answers_nothing_and_drops_the_table(scene):
    writer = HeldWriter()
    writer.failure = OperationalError("The disk is full.")
    writer.let.set()
    await scene.open(writer)

    scene.send("a", "reveal", NUMBER)
    await scene.table.drained()

    assert scene.player.take() == []
    assert scene.player.ending is scene.spectator.ending is writer.failure
    assert scene.game.pk not in tables


async def test_a_deleted_game_closes_its_sockets(scene):
    await scene.open()
    await Game.objects.filter(pk=scene.game.pk).adelete()

    scene.send("a", "reveal", NUMBER)
    await scene.table.drained()

    assert scene.player.ending == scene.spectator.ending == NOT_FOUND


async def test_a_move_is_still_committed_after_everyone_has_left(scene):
    writer = HeldWriter()
    await scene.open(writer)
    scene.send("a", "reveal", NUMBER)

    scene.table.leave(scene.player)
    scene.table.leave(scene.spectator)
    assert tables[scene.game.pk] is scene.table

    writer.let.set()
    await idle(scene.table)
    assert (await scene.stored_length(), scene.game.pk in tables) == (1, False)

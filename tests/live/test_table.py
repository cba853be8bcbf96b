"""A table by itself, on the test database, with no server."""

from datetime import UTC, datetime

import pytest
from asgiref.sync import sync_to_async
from django.db import OperationalError

from games.core.movelog import LoggedMove
from games.engine.state import Action, Kind
from games.live.ledger import Ledger
from games.live.table import tables
from games.live.writer import Writer
from games.models import Game
from games.runtime.sockets import NOT_FOUND
from tests.live.scene import MINE, NUMBER, OTHER_NUMBER, HeldWriter
from tests.support.games import play
from tests.support.stand_ins import idle

pytestmark = pytest.mark.django_db(transaction=True)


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


async def test_a_table_that_was_beaten_by_clicks_does_not_load_the_game_under_its_lock(
    scene, monkeypatch
):
    await sync_to_async(play)(scene.game, Action(Kind.REVEAL, NUMBER))
    await scene.open()
    await sync_to_async(play)(scene.game, Action(Kind.FLAG, MINE))
    monkeypatch.delattr(Ledger, "fetch")

    scene.send("a", "reveal", OTHER_NUMBER)
    await scene.table.drained()

    assert [(diff["seq"], diff["id"]) for diff in scene.player.take()] == [(2, "m1"), (3, "a")]
    assert scene.table.ledger.game.length == await scene.stored_length() == 3


@pytest.mark.parametrize(
    ("missed", "status"), [(Action(Kind.REVEAL, MINE), "lost"), (Action(Kind.PAUSE), "paused")]
)
async def test_a_table_that_was_beaten_by_more_than_clicks_learns_all_of_it(scene, missed, status):
    await sync_to_async(play)(scene.game, Action(Kind.REVEAL, NUMBER))
    await scene.open()
    stored = await sync_to_async(play)(scene.game, missed)

    scene.send("a", "reveal", OTHER_NUMBER)
    await scene.table.drained()

    game = scene.table.ledger.game
    assert (game.status, game.ended_at, game.length) == (status, stored.ended_at, 2)


async def test_news_that_came_after_a_waiting_move_is_heard_before_it_is_played(scene, monkeypatch):
    await sync_to_async(play)(scene.game, Action(Kind.REVEAL, NUMBER))
    await scene.open()
    flag = Action(Kind.FLAG, MINE)
    await sync_to_async(play)(scene.game, flag)
    monkeypatch.delattr(Ledger, "play_under_lock")

    scene.send("a", "reveal", OTHER_NUMBER)
    scene.table.submit_news(1, [LoggedMove("m1", flag)])
    await scene.table.drained()

    assert [(diff["seq"], diff["id"]) for diff in scene.player.take()] == [(2, "m1"), (3, "a")]


async def test_a_fast_player_on_another_process_cannot_keep_a_move_out(scene):
    class BeatenEveryTime(Writer):
        async def commit(self, addition):
            if await scene.stored_length() < 20:
                await sync_to_async(play)(scene.game, Action(Kind.CHORD, NUMBER))
            return await super().commit(addition)

    await scene.open(BeatenEveryTime())

    scene.send("a", "reveal", OTHER_NUMBER)
    await scene.table.drained()

    assert [diff["id"] for diff in scene.player.take()] == ["a"]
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

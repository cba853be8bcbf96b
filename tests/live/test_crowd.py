"""Spectators at a table by itself: served after the players, in order, from a bounded backlog."""

import asyncio

import pytest
from django.db import OperationalError

from games.core import wire
from games.live import crowd
from games.live.consumer import MAX_PENDING_MOVES, GameConsumer
from games.live.messages import Query
from games.live.table import tables
from games.players.models import Player
from games.runtime.sockets import RECONNECT
from tests.live.scene import NUMBER, HeldWriter
from tests.support.stand_ins import Ear, idle

pytestmark = pytest.mark.django_db(transaction=True)

HIDDEN = 24


def toggle_a_flag(scene, times, *, first=0):
    for number in range(first, first + times):
        scene.send(f"f{number}", ("flag", "unflag")[number % 2], HIDDEN)


def outline(messages):
    return [(message["type"], message.get("seq")) for message in messages]


async def test_a_player_plays_on_while_spectators_wait(scene, spare):
    await scene.open()
    spare.clear()

    for number in range(3):
        toggle_a_flag(scene, 1, first=number)
        await scene.table.answered()
    diffs = scene.player.take()
    assert (len(diffs), scene.spectator.take()) == (3, [])

    spare.set()
    await scene.table.drained()
    assert scene.spectator.take() == diffs


async def test_every_kind_of_message_keeps_its_place(scene, spare):
    await scene.open()
    recipients = scene.table.recipients
    spare.clear()

    scene.send("a", "reveal", NUMBER)
    scene.send("b", "pause", None)
    scene.send("c", "resume", None)
    await scene.table.answered()
    await recipients.tell_all({"type": "watchers", "watchers": 1})
    await recipients.tell(scene.spectator, wire.pong())
    toggle_a_flag(scene, 1)
    spare.set()
    await scene.table.watch(scene.spectator)

    assert outline(scene.spectator.take()) == [
        *[("diff", 1), ("diff", 2), ("diff", 3), ("snapshot", 3)],
        *[("watchers", None), ("pong", None), ("diff", 4), ("snapshot", 4)],
    ]


async def test_a_count_of_watchers_comes_though_no_move_follows(scene):
    await scene.open()

    for count in 2, 3:
        await scene.table.recipients.tell_all(told := {"type": "watchers", "watchers": count})
        while not (heard := scene.spectator.take()):  # noqa: ASYNC110 - nothing to wait on
            await asyncio.sleep(0.001)
        assert heard == [told]


@pytest.mark.parametrize("name", [None, "Zoë", 'a,"you":null\\'])
async def test_a_shared_snapshot_is_what_each_would_have_been_sent_alone(scene, name):
    scene.game.roster[0].player.username = ',"you":null'
    await scene.open()
    table, guest = scene.table, Ear(name and Player(pk=10**6, username=name))
    alone = Ear(name and Player(pk=10**6, username=name))

    await table.watch(guest)
    await table.recipients.show_board_to_all(table.ledger, table.ledger.state)
    await table.drained()

    await alone.tell(table.recipients.snapshot(table.ledger, table.ledger.state, alone))
    assert guest.take() == alone.take() * 2


async def test_a_click_does_not_queue_behind_a_crowd_that_arrives(scene):
    await scene.open()
    newcomers = [Ear() for _ in range(500)]
    arriving = asyncio.gather(*map(scene.table.watch, newcomers))
    await asyncio.sleep(0)

    toggle_a_flag(scene, 1)
    await scene.table.answered()
    assert len(scene.player.take()) == 1
    assert len(scene.table.recipients.sockets) < 100

    await arriving
    toggle_a_flag(scene, 1, first=1)
    await scene.table.drained()
    for newcomer in newcomers:
        snapshot, *diffs = newcomer.take()
        assert [diff["seq"] for diff in diffs] == list(range(snapshot["seq"] + 1, 3))


async def test_a_spectators_ping_stays_out_of_a_full_queue(scene):
    await scene.open(writer := HeldWriter())
    socket = GameConsumer()
    socket.table, socket.tell = scene.table, scene.spectator.tell
    toggle_a_flag(scene, MAX_PENDING_MOVES)

    pinging = asyncio.create_task(socket.handle(Query(type="ping"), 0))
    await writer.asked.wait()
    backlog = scene.table.backlog
    writer.let.set()
    await asyncio.gather(pinging, scene.table.drained())

    assert backlog == MAX_PENDING_MOVES
    assert scene.spectator.take()[0]["type"] == "pong"


async def test_a_table_stays_open_for_a_spectator_on_the_way_in(scene, spare):
    await scene.open()
    spare.clear()
    arriving = asyncio.create_task(scene.table.watch(late := Ear()))
    await asyncio.sleep(0)

    scene.table.leave(scene.player)
    scene.table.leave(scene.spectator)
    await idle(scene.table)
    assert tables[scene.game.pk] is scene.table

    spare.set()
    await arriving
    scene.table.leave(late)
    await idle(scene.table)
    assert scene.game.pk not in tables


async def test_one_who_is_held_gets_nothing_and_holds_up_nobody(scene):
    await scene.open()
    table, doubted, newcomer = scene.table, scene.spectator, Ear()
    await table.watch(other := Ear())
    table.recipients.crowd.hold([doubted, newcomer])

    toggle_a_flag(scene, 2)
    await table.drained()
    asking = asyncio.gather(table.recipients.tell(doubted, wire.pong()), table.watch(newcomer))
    await table.watch(other)
    assert (doubted.take(), newcomer.take(), len(other.take())) == ([], [], 4)

    table.recipients.crowd.release(doubted)
    table.recipients.crowd.release(newcomer)
    await asking
    assert outline(doubted.take()) == [("diff", 1), ("diff", 2), ("pong", None)]
    assert outline(newcomer.take()) == [("snapshot", 2)]


async def test_a_full_backlog_makes_the_game_wait_and_loses_nothing(scene, spare, monkeypatch):
    monkeypatch.setattr(crowd, "MAX_BACKLOG_CHARACTERS", 1000)
    await scene.open()
    spare.clear()

    toggle_a_flag(scene, 30)
    heard = []
    while not heard:
        await asyncio.sleep(0.001)
        heard += scene.player.take()
    assert 1 < len(heard) < 10

    spare.set()
    await scene.table.drained()
    assert [diff["seq"] for diff in scene.spectator.take()] == list(range(1, 31))


async def test_the_game_does_not_wait_for_one_who_is_held(scene, monkeypatch):
    monkeypatch.setattr(crowd, "MAX_BACKLOG_CHARACTERS", 1000)
    await scene.open()
    scene.table.recipients.crowd.hold([scene.spectator])

    toggle_a_flag(scene, 30)
    await scene.table.drained()

    assert len(scene.player.take()) == 30
    assert (scene.spectator.take(), scene.spectator.ending) == ([], RECONNECT)


async def test_spectators_hear_of_what_was_committed_before_their_table_fails(scene, spare):
    writer = HeldWriter()
    writer.let.set()
    await scene.open(writer)
    spare.clear()
    toggle_a_flag(scene, 1)
    await scene.table.answered()
    arriving = asyncio.create_task(scene.table.watch(late := Ear()))

    writer.failure = OperationalError("The disk is full.")
    toggle_a_flag(scene, 1, first=1)
    while not scene.player.closed:  # noqa: ASYNC110 - an ear has nothing to wait on
        await asyncio.sleep(0.001)
    spare.set()
    await arriving

    assert outline(scene.spectator.take()) == [("diff", 1)]
    assert scene.spectator.ending is late.ending is writer.failure
    assert late.take() == []

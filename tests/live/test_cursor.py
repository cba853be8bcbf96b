"""A player's cursor at a table by itself: who is sent it, when, and when it goes."""

import asyncio

import pytest

from games.live import cursor
from games.pacing import clicks
from tests.live.scene import MINE, NUMBER, HeldWriter
from tests.support.stand_ins import Ear, idle

pytestmark = pytest.mark.django_db(transaction=True)

GONE = (None, None)


async def watched(scene, writer=None):
    await scene.open(writer)
    scene.table.recipients.cursor.add(scene.spectator)


def point(scene, where, source=None):
    scene.table.recipients.move_cursor(scene.table.ledger, where, source or scene.player)


async def seen(scene, ear=None):
    await idle(scene.table.recipients.cursor)
    heard = (ear or scene.spectator).take()
    return [(each["row"], each["col"]) for each in heard if each["type"] == "cursor"]


async def test_a_spectator_who_is_served_late_gets_only_the_latest_point(scene, spare):
    await watched(scene)
    spare.clear()

    for step in range(400):
        point(scene, (1, step / 100))
        await asyncio.sleep(0)
    spare.set()

    assert await seen(scene) == [(1, 3.99)]


async def test_it_goes_past_a_move_that_waits_for_its_commit(scene):
    writer = HeldWriter()
    await watched(scene, writer)
    scene.send("a", "reveal", NUMBER)
    await writer.asked.wait()

    point(scene, (1, 2))

    assert (await seen(scene), scene.table.backlog) == ([(1, 2)], 1)
    writer.let.set()
    await scene.table.drained()


async def test_a_move_is_answered_while_the_cursor_waits_for_spare_time(scene, spare):
    await watched(scene)
    spare.clear()
    point(scene, (1, 2))

    scene.send("a", "reveal", NUMBER)
    await scene.table.answered()

    assert ([each["type"] for each in scene.player.take()], scene.spectator.take()) == (
        ["diff"],
        [],
    )
    spare.set()
    assert await seen(scene) == [(1, 2)]


async def test_it_stands_still_for_a_commit_but_not_for_ever(scene, spare):
    await watched(scene)
    clicks.claim()
    try:
        point(scene, (1, 2))
        for _ in range(10):
            await asyncio.sleep(0)
        assert scene.spectator.take() == []

        assert await seen(scene) == [(1, 2)]
    finally:
        clicks.release()


async def test_a_spectator_in_doubt_is_sent_none_until_released(scene):
    await watched(scene)
    scene.table.recipients.crowd.hold([scene.spectator])

    point(scene, (1, 2))
    assert await seen(scene) == []

    scene.table.recipients.release(scene.spectator)
    assert await seen(scene) == [(1, 2)]


async def test_one_who_is_sent_away_while_a_round_waits_gets_none(scene, spare):
    await watched(scene)
    scene.table.join(Ear())
    await scene.table.drained()
    spare.clear()
    point(scene, (1, 2))
    await asyncio.sleep(0)

    scene.table.leave(scene.spectator)
    spare.set()

    assert await seen(scene) == []


async def test_it_lapses_unless_it_is_repeated(scene):
    await watched(scene)
    for _ in range(3):
        point(scene, (1, 2))
        scene.clock.advance(cursor.LAPSE_MS - 1)
    assert await seen(scene) == [(1, 2)]

    scene.clock.advance(1)

    assert await seen(scene) == [GONE]


@pytest.mark.parametrize("move", [("pause", None), ("reveal", MINE)], ids=["pause", "loss"])
async def test_it_goes_when_play_stops_and_cannot_be_brought_back(scene, move):
    await watched(scene)
    scene.send("a", "reveal", NUMBER)
    point(scene, (1, 2))
    assert await seen(scene) == [(1, 2)]

    scene.send("b", *move)
    await scene.table.drained()
    assert await seen(scene) == [GONE]

    point(scene, (3, 3))
    assert await seen(scene) == []


async def test_only_the_tab_that_put_it_there_takes_it_away(scene, ada):
    await watched(scene)
    scene.table.join(other_tab := Ear(ada))
    await scene.table.drained()
    point(scene, (1, 2))

    point(scene, None, other_tab)
    scene.table.leave(other_tab)
    assert await seen(scene) == [(1, 2)]

    scene.table.leave(scene.player)
    assert await seen(scene) == [GONE]


async def test_nothing_is_kept_from_before_the_last_spectator_left_or_from_after(scene):
    await watched(scene)
    point(scene, (1, 2))
    scene.table.leave(scene.spectator)
    point(scene, (3, 3))

    scene.table.join(latecomer := Ear())
    await scene.table.drained()
    scene.table.recipients.cursor.add(latecomer)

    assert await seen(scene, latecomer) == []


@pytest.mark.parametrize(
    ("crowds", "rests"),
    [([1], [0.03]), ([5000], [1]), ([5000, 1], [1, 0.03]), ([250] * 20, [1] * 20)],
    ids=["a friend", "a crowd", "a friend beside a crowd", "many small crowds"],
)
def test_the_more_are_being_sent_cursors_the_longer_the_rest_between_rounds(crowds, rests):
    load = cursor._Load()
    load.cursors, load.sockets = len(crowds), sum(crowds)

    assert [load.rest_after(crowd) for crowd in crowds] == pytest.approx(rests, rel=0.01)

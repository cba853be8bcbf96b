"""A hub by itself, on the test database, with no server."""

import asyncio

import pytest
from asgiref.sync import sync_to_async

from games.engine.difficulty import PRESETS
from games.models import Member, Room
from games.news import delivery
from games.news.events import GestureMade
from games.rooms import chores, membership, steering
from games.rooms import hub as hub_module
from games.rooms.hub import CURSOR_SECONDS, Hub, hubs
from games.runtime.sockets import NOT_FOUND
from tests.support.stand_ins import Ear, StillClock, idle

pytestmark = pytest.mark.django_db(transaction=True)


class Scene:
    def __init__(self, host, guest):
        self.room = Room(mode="coop", board=PRESETS["beginner"])
        membership.open_room(self.room, host)
        membership.join(self.room.code, self.room.invite, guest)
        self.clock, self.host, self.guest = StillClock(), Ear(host), Ear(guest)

    async def open(self):
        self.hub = Hub.of(self.room.pk, clock=self.clock)
        for socket in self.host, self.guest:
            self.hub.add(socket, socket.player_id)
        await idle(self.hub)
        return self.host.take(), self.guest.take()


@pytest.fixture
def scene(ada, bob, monkeypatch):
    monkeypatch.setattr(delivery, "_listeners", {GestureMade: [chores.hear_gesture]})
    yield Scene(ada, bob)
    hubs.clear()


def connected(message):
    return {member["player"]: member["is_connected"] for member in message["members"]}


async def test_each_socket_is_shown_the_room_once_and_told_which_member_it_is(scene):
    [hosts], [guests] = await scene.open()
    assert connected(hosts) == {"ada": True, "bob": True}
    assert [hosts["you"], guests["you"]] == [member["id"] for member in hosts["members"]]


async def test_many_refreshes_make_one_reading_and_no_change_sends_nothing(scene, monkeypatch):
    await scene.open()
    readings, read = [], hub_module.overview
    monkeypatch.setattr(hub_module, "overview", lambda *a: readings.append(a) or read(*a))

    for _ in range(50):
        scene.hub.refresh()
    await idle(scene.hub)

    assert (len(readings), scene.host.take()) == (1, [])


async def test_a_removed_member_is_closed_and_shown_nothing_more(scene, ada):
    [room], _ = await scene.open()
    await sync_to_async(steering.remove)(scene.room.code, ada, room["members"][1]["id"])

    scene.hub.refresh()
    await idle(scene.hub)

    assert (scene.guest.ending, scene.guest.take()) == (NOT_FOUND, [])
    assert [connected(message) for message in scene.host.take()] == [{"ada": True}]


async def test_the_last_departure_is_recorded_before_the_hub_goes(scene):
    await scene.open()
    scene.hub.discard(scene.guest)
    await idle(scene.hub)
    assert connected(scene.host.take()[-1]) == {"ada": True, "bob": False}

    scene.hub.discard(scene.host)
    await idle(scene.hub)

    assert not await Member.objects.connected().aexists()
    assert scene.room.pk not in hubs


async def test_cursors_wait_a_moment_and_only_the_latest_of_each_is_sent(scene):
    await scene.open()
    for member, row in (1, 0), (2, 5), (1, 3):
        scene.hub.move_cursor(member, row, 0)
    await asyncio.sleep(0)
    assert scene.guest.take() == []

    scene.clock.advance(round(CURSOR_SECONDS * 1000))
    await asyncio.sleep(0)

    [sent] = scene.guest.take()
    assert [(cursor["member"], cursor["row"]) for cursor in sent["cursors"]] == [(1, 3), (2, 5)]


async def test_a_failed_reading_has_every_socket_reconnect(scene, monkeypatch):
    await scene.open()
    monkeypatch.setattr(hub_module, "overview", lambda *arguments: 1 / 0)

    scene.hub.refresh()
    await idle(scene.hub)

    assert type(scene.host.ending) is type(scene.guest.ending) is ZeroDivisionError

import asyncio

import msgpack
import pytest
from django.db import transaction

from games import news
from games.news import delivery, peers
from games.news.events import (
    AccessChanged,
    Event,
    GameChanged,
    GestureMade,
    MovesMade,
    PlayerChanged,
    WatchersCounted,
)


@pytest.fixture
def heard(monkeypatch):
    monkeypatch.setattr(delivery, "_listeners", {})
    monkeypatch.setattr(delivery, "_kinds_by_name", {})
    events = []
    for kind in GameChanged, MovesMade, GestureMade, WatchersCounted:
        news.listen(kind, events.append)
    return events


def test_an_event_is_keyed_by_what_it_is_about():
    events = MovesMade(7, 0, []), GestureMade(7, {}), PlayerChanged(7), Event()
    assert [event.key for event in events] == [("game", 7), ("room", 7), ("player", 7), ("site", 0)]


def test_a_listener_hears_only_its_own_kind(heard):
    news.send(AccessChanged(1), GameChanged(2))
    assert heard == [GameChanged(2)]


def test_a_failing_listener_keeps_nothing_from_the_next(heard, caplog):
    news.listen(AccessChanged, lambda event: 1 / 0)
    news.listen(AccessChanged, heard.append)
    news.send(AccessChanged(1))
    assert heard == [AccessChanged(1)] and "AccessChanged" in caplog.text


def test_events_cross_to_another_process_but_do_not_come_back(heard):
    events = [
        MovesMade(1, 4, [["a", "reveal", 3, 0, 0, None]]),
        GestureMade(2, {"type": "react", "reaction": "gg"}),
        WatchersCounted("p", [[1, 3]]),
    ]
    carried = msgpack.unpackb(msgpack.packb(peers.message_of([AccessChanged(1), *events])))

    delivery.receive(carried)
    assert heard == []
    delivery.receive({**carried, "from": "another process"})
    assert heard == events


def test_an_event_of_another_shape_is_dropped_and_the_rest_are_heard(heard, caplog):
    items = [["GameChanged", [1, "a new field"]], ["GameChanged", [2]]]
    delivery.receive({"from": "a later version", "items": items})
    assert heard == [GameChanged(2)] and "another version" in caplog.text


@pytest.mark.django_db(transaction=True)
async def test_news_waits_for_its_commit_and_goes_with_a_rollback(heard, monkeypatch):
    monkeypatch.setattr(delivery, "_loop", asyncio.get_running_loop())

    def change(game_id, *, keep):
        with transaction.atomic():
            news.send_on_commit(GameChanged(game_id))
            transaction.set_rollback(not keep)

    await asyncio.to_thread(change, 1, keep=False)
    await asyncio.to_thread(change, 2, keep=True)

    assert heard == [GameChanged(2)]

"""A courier and its link in this process, on a real Redis."""

import asyncio
import time
from collections import Counter
from contextlib import asynccontextmanager

import pytest
import redis as redis_client
from channels.layers import channel_layers

from games import news
from games.news import delivery, following, links, peers, redis_link
from games.news.events import SITE, AccessChanged, Followed, GameChanged, Key, RoomChanged
from games.runtime import courier
from tests.support.services import Redis

pytestmark = pytest.mark.cluster

PUBSUB = "channels_redis.pubsub.RedisPubSubChannelLayer"


@pytest.fixture
def redis():
    with Redis() as running:
        yield running


@pytest.fixture(autouse=True)
def heard(monkeypatch, settings, redis):
    for name, empty in {"_listeners": {}, "_kinds_by_name": {}}.items():
        monkeypatch.setattr(delivery, name, empty)
    monkeypatch.setattr(delivery, "_loop", None)
    monkeypatch.setattr(delivery, "_courier", None)
    monkeypatch.setattr(following, "_followers", Counter([SITE]))
    monkeypatch.setattr(channel_layers, "backends", {})
    monkeypatch.setattr(peers, "group_name", lambda: "news.test")
    monkeypatch.setattr(courier, "_RENAME_SECONDS", 0.05)
    monkeypatch.setattr(courier, "_RETRY_SECONDS", 0.05)
    settings.CHANNEL_LAYERS = {"default": {"BACKEND": PUBSUB, "CONFIG": {"hosts": [redis.url]}}}
    events = []
    for kind in AccessChanged, GameChanged, RoomChanged:
        news.listen(kind, events.append)
    return events


@asynccontextmanager
async def carrying():
    """Yields the courier, and every key that `Followed` has named."""
    followed = []
    news.listen(Followed, lambda event: followed.extend(event.keys))
    carrier = courier.Courier()
    delivery.deliver_on_this_loop(carrier.take)
    task = asyncio.create_task(carrier.run())
    try:
        await until(lambda: SITE in followed)
        yield carrier, followed
    finally:
        task.cancel()
        await asyncio.wait([task])


async def until(condition):
    async with asyncio.timeout(30):
        while not condition():  # noqa: ASYNC110
            await asyncio.sleep(0.01)


async def publish_from_elsewhere(*events):
    def as_another(events, message_of=peers.message_of):
        return message_of(events) | {"from": "another process"}

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(peers, "message_of", as_another)
        await delivery._publish_once(peers.group_name(), events)


def channels(redis):
    with redis_client.Redis.from_url(redis.url) as client:
        return sorted(name.decode() for name in client.pubsub_channels())


@pytest.mark.parametrize(
    ("backend", "options", "prefix"),
    [
        (PUBSUB, {}, "asgi"),
        (PUBSUB, {"prefix": "mine", "serializer_format": "json"}, "mine"),
        ("channels_redis.core.RedisChannelLayer", {"capacity": 5}, "asgi"),
    ],
)
async def test_events_keep_their_order_across_keys(
    settings, redis, heard, backend, options, prefix
):
    config = {"hosts": [("127.0.0.1", redis.port)], **options}
    settings.CHANNEL_LAYERS = {"default": {"BACKEND": backend, "CONFIG": config}}
    news.follow(Key("game", 1), Key("room", 1))
    events = [GameChanged(1), RoomChanged(1), AccessChanged(1), GameChanged(1), RoomChanged(1)]
    async with carrying():
        await publish_from_elsewhere(GameChanged(2), *events)

        await until(lambda: len(heard) >= len(events))
        assert heard == events
        assert channels(redis)[0] == f"{prefix}:news.test:game:1"


async def test_a_layer_of_another_kind_carries_everything_in_one_group(settings, heard):
    settings.CHANNEL_LAYERS = {"default": {"BACKEND": "channels.layers.InMemoryChannelLayer"}}
    async with carrying():
        await publish_from_elsewhere(GameChanged(2))

        await until(lambda: heard == [GameChanged(2)])


async def test_whoever_follows_everything_hears_each_event_once(heard):
    news.follow(Key("game", 1))
    news.follow_everything()
    async with carrying():
        await publish_from_elsewhere(GameChanged(1), GameChanged(2), RoomChanged(3))

        await until(lambda: RoomChanged(3) in heard)
        assert heard == [GameChanged(1), GameChanged(2), RoomChanged(3)]


async def test_thousands_of_subscriptions_come_and_go_and_leave_nothing(redis):
    keys = [Key("game", number) for number in range(5000)]
    async with carrying() as (carrier, followed):
        news.follow(*keys)
        await until(lambda: len(followed) == 1 + len(keys))
        assert len(channels(redis)) == 1 + len(keys)

        for key in keys[:300]:  # Each is dropped and taken up again while others are under way.
            news.unfollow(key)
            await asyncio.sleep(0)
            news.follow(key)
        news.unfollow(*keys[1:])

        await until(lambda: len(courier.link.keys) == 2 and not carrier._unsettled)
        await until(lambda: len(channels(redis)) == 2)
        assert channels(redis) == ["asgi:news.test:game:0", "asgi:news.test:site:0"]
        assert len(following._followers) == 2
        await until(lambda: len(courier.link._pubsub.channels) == 2)


async def test_nothing_piles_up_while_redis_is_down_and_then_all_is_followed_again(redis, heard):
    async with carrying() as (carrier, followed):
        redis.stop()
        await until(lambda: courier.link is None)
        for number in range(1000):
            news.follow(Key("game", number))
            news.send_to_peers(GameChanged(number))
            news.unfollow(Key("game", number))
        news.follow(Key("room", 1))
        await until(lambda: not (carrier._outbox or carrier._unsettled))

        await asyncio.to_thread(redis.start)

        await until(lambda: Key("room", 1) in followed)
        assert Counter(followed) == {SITE: 2, Key("room", 1): 1}
        await publish_from_elsewhere(RoomChanged(1))
        await until(lambda: heard == [RoomChanged(1)])


async def test_subscriptions_move_when_the_databases_fingerprint_changes(redis, monkeypatch):
    news.follow(Key("game", 1))
    async with carrying() as (_, followed):
        monkeypatch.setattr(peers, "group_name", lambda: "news.other")

        await until(lambda: followed.count(Key("game", 1)) == 2)
        await until(lambda: channels(redis) == ["asgi:news.other:game:1", "asgi:news.other:site:0"])


async def test_an_event_that_cannot_be_encoded_takes_no_other_with_it(heard, caplog):
    news.follow(Key("game", 1))
    async with carrying():
        news.follow_everything()
        await until(lambda: len(courier.link.keys) == 3)
        await publish_from_elsewhere(GameChanged(object()), GameChanged(1))

        await until(lambda: heard == [GameChanged(1)])
        assert "not plain data" in caplog.text


async def test_the_count_of_a_process_that_has_gone_silent_lapses(monkeypatch):
    link = links.link_to("news.test")
    for process, count in ("first", 2), ("second", 3), ("this", 40):
        monkeypatch.setattr(peers, "PROCESS_ID", process)
        await link.post_counts({7: count})
    assert await link.counts_elsewhere([7, 8]) == {7: 5, 8: 0}

    later = time.time() + redis_link.COUNT_LAPSE_SECONDS
    monkeypatch.setattr(time, "time", lambda: later)
    monkeypatch.setattr(peers, "PROCESS_ID", "first")
    await link.post_counts({7: 2})
    monkeypatch.setattr(peers, "PROCESS_ID", "this")

    assert await link.counts_elsewhere([7]) == {7: 2}
    await link.close()

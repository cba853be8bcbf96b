"""Following thousands of friends, a few at a time."""

import pytest

from games import news
from games.accounts.circle.subscriptions import KEYS_AT_ONCE, Subscriptions
from games.news.events import Key

MANY, FEW = set(range(10**9, 10**9 + 100)), {10**9, 2 * 10**9}


def followed():
    return {pk for pk in MANY | FEW if news.is_followed(Key("activity", pk))}


@pytest.fixture
def subscriptions(monkeypatch):
    """It takes a step only when told to."""
    monkeypatch.setattr(Subscriptions, "wake", lambda self: None)
    return Subscriptions()


async def settled(subscriptions, wanted):
    for viewer_id, player_ids in wanted.items():
        subscriptions.change_to(viewer_id, player_ids)
    while await subscriptions.step():
        pass
    return followed()


async def test_a_viewer_with_few_friends_does_not_wait_for_one_with_many(subscriptions):
    subscriptions.change_to(1, MANY)
    subscriptions.change_to(2, FEW)

    await subscriptions.step(), await subscriptions.step()

    assert followed() >= FEW
    assert len(followed()) <= KEYS_AT_ONCE + len(FEW)
    assert await settled(subscriptions, {1: set(), 2: set()}) == set()


async def test_a_friend_of_two_viewers_is_followed_until_both_have_left(subscriptions):
    assert await settled(subscriptions, {1: MANY, 2: FEW}) == MANY | FEW
    assert await settled(subscriptions, {1: set()}) == FEW
    assert await settled(subscriptions, {2: set()}) == set()
    assert vars(subscriptions) == vars(Subscriptions())

from collections import Counter

import pytest

from games import news
from games.news import following
from games.news.events import Followed, Key

GAME, ROOM = Key("game", 1), Key("room", 1)


@pytest.fixture(autouse=True)
def _nothing_is_followed(monkeypatch):
    monkeypatch.setattr(following, "_followers", Counter())


def test_a_key_is_followed_until_its_last_follower_has_gone():
    news.follow(GAME, ROOM)
    news.follow(GAME)

    news.unfollow(GAME, ROOM)
    assert (news.is_followed(GAME), news.is_followed(ROOM)) == (True, False)

    news.unfollow(GAME)
    assert following._followers == {}


def test_only_a_keys_first_follower_and_its_last_are_reported():
    news.follow(ROOM)
    with following.reported_to((reported := []).append):
        news.follow(GAME, GAME, ROOM)
        news.unfollow(GAME, GAME, ROOM)
    news.unfollow(ROOM)

    assert reported == [ROOM, GAME, GAME]


def test_a_listener_picks_the_keys_of_its_own_kind():
    assert Followed([GAME, Key("room", 2), Key("game", 3)]).ids("game") == {1, 3}

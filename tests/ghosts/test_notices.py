"""What a player is told of friends who race their ghosts."""

from datetime import timedelta

import pytest
from django.db.models import F
from django.utils.html import strip_tags

from games.ghosts import notices
from games.ghosts.models import Notice
from games.players import friends
from games.players.models import Player
from tests.ghosts.racing import blown_up, cleared, ghost_of, racing, show
from tests.support.steps import befriend, client_of


@pytest.fixture
def source(ada, bob):
    befriend(ada, bob)
    return ghost_of(ada, 30_000)


def popped(player):
    return [(each["name"], each["url"]) for each in notices.popping_up().get(player.pk, [])]


def listed(player):
    card = client_of(player).get("/friends/").text.partition('id="raced-title"')[2]
    return " ".join(strip_tags(card.partition("</section>")[0]).split())


def wait(span):
    Notice.objects.update(raced_at=F("raced_at") - span, announced_at=F("announced_at") - span)


def test_a_friend_is_told_at_once_and_can_watch(ada, bob, source):
    assert "will be told" in client_of(bob).get(f"/games/{source.code}/ghost/").text

    race = racing(bob, source)

    assert popped(ada) == [("bob", race.get_absolute_url())]
    assert "bob is racing your Custom ghost of 30.000 s." in listed(ada)


def test_a_stranger_a_hidden_friend_and_the_player_themself_cause_no_notice(ada, bob, cy, source):
    Player.objects.filter(pk=bob.pk).update(default_visibility="private")

    for racer in ada, bob, cy:
        assert "will be told" not in client_of(racer).get(f"/games/{source.code}/ghost/").text
        racing(racer, source)

    assert not Notice.objects.exists() and listed(ada) == ""


def test_many_tries_make_one_line_with_the_fastest(ada, bob, source):
    cleared(bob, source, 31_000)
    assert "Your ghost won by 1.000 s." in listed(ada)
    fastest = cleared(bob, source, 28_000)
    cleared(bob, source, 29_000)
    last = blown_up(bob, source)

    assert listed(ada).count("bob raced") == 1
    assert "They beat it by 2.000 s." in listed(ada) and "4 tries" in listed(ada)
    assert f"/games/{fastest.code}/side-by-side/" in client_of(ada).get("/friends/").text
    assert popped(ada) == [("bob", last.get_absolute_url())]


def test_once_dismissed_a_friend_pops_up_again_only_after_a_break(ada, bob, cy, source):
    blown_up(bob, source)
    path = f"/api/ghosts/notices/{Notice.objects.get().pk}"
    assert client_of(cy).delete(path).status_code == 204 and popped(ada)
    client_of(ada).delete(path)

    wait(notices.QUIET_FOR - timedelta(minutes=1))
    blown_up(bob, source)
    blown_up(bob, ghost_of(ada))
    assert popped(ada) == []

    wait(notices.QUIET_FOR)
    blown_up(bob, source)
    assert len(popped(ada)) == 1


def test_it_stops_popping_up_and_stays_on_the_friends_page(ada, bob, source):
    blown_up(bob, source)

    wait(notices.POPS_UP_FOR)

    assert popped(ada) == [] and "They hit a mine." in listed(ada)


@pytest.mark.parametrize("change", ["hide", "remove", "block", "ban"])
def test_a_notice_goes_with_the_right_to_it(ada, bob, source, change):
    race = cleared(bob, source, 9000)
    assert popped(ada) and listed(ada)

    {
        "hide": lambda: show(race, "private"),
        "remove": lambda: friends.remove(bob, ada),
        "block": lambda: friends.block(bob, ada),
        "ban": lambda: Player.objects.filter(pk=bob.pk).update(is_active=False),
    }[change]()

    assert popped(ada) == [] and listed(ada) == ""


def test_a_try_that_is_hidden_later_is_not_told_as_the_fastest(ada, bob, source):
    fastest = cleared(bob, source, 9000)
    blown_up(bob, source)

    show(fastest, "private")

    assert "They hit a mine." in listed(ada)

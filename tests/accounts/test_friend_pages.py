"""Long lists of friends: their pages, the search, and what they cost."""

import re
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games.accounts import friends_playing
from games.accounts.circle import lists, pages
from games.accounts.circle.tracker import Tracker
from games.core import activity, lifecycle, movelog
from games.models import Game
from games.players import friends
from games.players.models import Friendship
from tests.support import circles
from tests.support.games import account, started
from tests.support.steps import befriend, client_of

pytestmark = pytest.mark.django_db


@pytest.fixture
def popular(ada):
    """With 150 friends. Of the 15 who are playing, the first by name admits nobody."""
    circles.surround(ada, 3)
    playing = Game.objects.filter(visibility="friends").order_by("owner__folded_name")
    Game.objects.filter(pk=playing[0].pk).update(visibility="private")
    return ada


def in_order(player):
    """Worked out the long way."""
    everyone = sorted(friends.friends_of(player), key=lambda each: each.username)
    playing = activity.playing_now([each.pk for each in everyone])
    shown = {pk for pk, each in playing.items() if each.game.visibility != "private"}
    return [
        (each.username, each.pk in shown)
        for each in sorted(everyone, key=lambda each: each.pk not in shown)
    ]


def from_api(client, query=""):
    found = client.get(f"/api/friends{query}").json()["friends"]
    return [(friend["player"], bool(friend["playing"])) for friend in found]


def cursor(name, is_playing):
    return f"playing:{name}" if is_playing else name


def tracking(*viewers, choice=pages.Choice()):  # noqa: B008
    tracker = Tracker()
    for viewer in viewers:
        new = tracker.read_lists(viewer, [choice])
        tracker.read_games(tracker.circles[viewer.pk], new)
    return tracker


@pytest.mark.parametrize("size", [7, 14, 50])
def test_the_apis_pages_add_up_to_its_whole_answer(popular, monkeypatch, size):
    monkeypatch.setattr(lists, "PLAYERS_PER_READING", 4)
    client = client_of(popular)

    paged = [from_api(client, f"?limit={size}")]
    while len(paged[-1]) == size:
        paged.append(from_api(client, f"?limit={size}&friends_after={cursor(*paged[-1][-1])}"))

    assert [each for page in paged for each in page] == from_api(client) == in_order(popular)
    assert [len(page) for page in paged] == [size] * (150 // size) + [150 % size]
    assert sum(is_playing for _, is_playing in in_order(popular)) == 14


def test_a_program_still_gets_every_friend_with_their_game(popular):
    found = friends_playing.friends_of(popular)

    assert [(each.player.username, bool(each.game)) for each in found] == in_order(popular)


@pytest.mark.parametrize(
    ("key", "button", "everyone"),
    [
        ("friends", "remove", friends.friends_of),
        ("received", "accept", friends.asking),
        ("sent", "cancel", friends.asked_by),
        ("blocked", "unblock", friends.blocked_by),
    ],
)
def test_next_leads_through_all_of_a_list(popular, monkeypatch, key, button, everyone):
    monkeypatch.setattr(pages, "OTHERS_PER_PAGE", 2)
    client, address, seen = client_of(popular), ["/friends/"], []
    while address:
        page = client.get(address[0].replace("&amp;", "&")).text
        seen += map(int, re.findall(rf'id="{button}-(\d+)"', page))
        address = re.findall(rf'rel="next" href="([^"]*)#{key}" >', page)

    assert sorted(seen) == sorted(each.pk for each in everyone(popular))


def test_only_a_long_list_has_a_search_and_pages(popular, bob, cy):
    befriend(bob, cy)

    def on_show(player):
        tags = re.findall(
            r'<(?:form class="cluster friend-|nav class="cluster )(search|pager)([^>]*)>',
            client_of(player).get("/friends/").text,
        )
        return [name for name, attributes in tags if "hidden" not in attributes]

    assert (on_show(bob), on_show(popular)) == ([], ["search", "pager", "pager"])


@pytest.mark.parametrize(("typed", "found"), [("ÉLO", ["Éloïse"]), ("%", []), ("_", ["e_l"])])
def test_a_search_takes_part_of_a_name_as_plain_text_in_any_case(ada, typed, found):
    for name in "Éloïse", "e_l", "other":
        befriend(ada, account(name))
    choice = pages.Choice(name=typed)

    answer = client_of(ada).get("/api/friends", {"name": typed}).json()
    shown = pages.read(ada, choice)

    assert [friend["player"] for friend in answer["friends"]] == found
    assert [friend["player"] for friend in shown["friends"]["people"]] == found
    assert tracking(ada, choice=choice).circles[ada.pk].message(choice) == shown


@pytest.mark.parametrize("query", [f"friends_after={'a' * 41}", f"name={'a' * 31}"])
@pytest.mark.parametrize("path", ["/friends/", "/api/friends"])
def test_a_bad_page_or_search_is_refused(ada, path, query):
    assert client_of(ada).get(f"{path}?{query}").status_code == 400


def test_a_search_for_what_no_name_holds_finds_nobody(popular):
    assert from_api(client_of(popular), "?name=%07") == []


def test_a_button_leads_back_to_the_page_that_it_was_on(ada, bob):
    befriend(ada, bob)
    showing = "friends_after=b&name=b"

    answer = client_of(ada).post("/friends/remove/", {"name": "bob", "showing": showing})

    assert answer.url == f"/friends/?{showing}"
    assert "This list ends on an earlier page." in client_of(ada).get(answer.url).text


@pytest.mark.parametrize("name", ["", "A"])
def test_the_socket_would_send_what_the_page_shows(popular, name):
    everyone = in_order(popular)
    cursors = ["", "p8", "playing:p8", *(cursor(*everyone[n]) for n in (0, 13, 14, 99, 149))]

    for after in cursors:
        choice = pages.Choice(name=name, friends_after=after, received_after="p8")
        circle = tracking(popular, choice=choice).circles[popular.pk]
        assert circle.message(choice) == pages.read(popular, choice)


@pytest.mark.parametrize("passed", [0, 8, 140])
def test_a_page_loads_the_games_of_its_own_friends_only(popular, monkeypatch, passed):
    after = cursor(*in_order(popular)[passed - 1]) if passed else ""
    monkeypatch.setattr(lists, "PAGE_SIZE", 3)
    asked, playing_now = [], activity.playing_now
    monkeypatch.setattr(activity, "playing_now", lambda ids: asked.extend(ids) or playing_now(ids))

    page = client_of(popular).get("/friends/", {"friends_after": after})

    assert len(page.context["lists"]["friends"]["people"]) == 3
    assert len(asked) < 10


def test_more_friends_who_are_playing_take_no_more_queries(popular, bob):
    circles.surround(bob, 1)

    def queries(player):
        client = client_of(player)
        with CaptureQueriesContext(connection) as made:
            client.get("/friends/"), client.get("/api/friends"), tracking(player)
        return len(made)

    assert queries(popular) == queries(bob)


@pytest.mark.parametrize("viewers", [1, 30])
def test_a_start_is_read_once_for_all_pages_and_a_restart_touches_none(ada, viewers):
    watching = circles.people(viewers)
    Friendship.objects.bulk_create(
        Friendship(sender=ada, receiver=each, accepted_at=timezone.now()) for each in watching
    )
    tracker = tracking(*watching)

    game = started(ada, visibility="friends")
    with CaptureQueriesContext(connection) as at_the_start:
        assert len(tracker.read_players({ada.pk})) == viewers
    lifecycle.successor(game, movelog.state_of(game), ada.pk, "again")
    with CaptureQueriesContext(connection) as at_the_restart:
        assert tracker.read_players({ada.pk}) == set()

    assert (len(at_the_start), len(at_the_restart)) == (6, 4)
    assert all(circle.boards for circle in tracker.circles.values())


def test_a_friend_is_looked_at_again_when_they_would_go_idle(ada, bob):
    befriend(ada, bob)
    idle_at = started(bob).last_move_at + activity.IDLE
    tracker = tracking(ada)

    assert tracker.gone_quiet(idle_at - timedelta(seconds=1)) == set()
    assert tracker.gone_quiet(idle_at) == {bob.pk}


def test_nothing_is_kept_of_a_viewer_who_has_left(popular):
    tracker = tracking(popular)

    tracker.forget(popular.pk)

    assert vars(tracker) == vars(Tracker())

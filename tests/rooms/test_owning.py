"""A room that lasts: its owner, its co-hosts, and the scores that it keeps."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.accounts import deletion
from games.models import Room
from games.rooms import hosts, limits, sweeps
from tests.support.clubs import Club, Person, code_of
from tests.support.rooms import Party
from tests.support.steps import log_in
from tests.support.visitor import Visitor

pytestmark = pytest.mark.django_db


def test_an_account_owns_its_room_and_a_guest_does_not(ada):
    owned, guests = Club(ada, "A", room_name=" Chess  club "), Club(Person())

    assert [member["is_owner"] for member in owned.seen_by()["members"]] == [True, False]
    assert (owned.seen_by()["name"], owned.seen_by()["title"]) == ("Chess club", "Chess club")
    assert not guests.member(guests.owner)["is_owner"]
    assert code_of(guests.try_to("PATCH", name="Mine")) == (403, "not_the_owner")


def test_the_owner_gets_the_room_back_from_a_stand_in_on_returning(server):
    party = Party(Visitor(server).sign_up(), Visitor(server))
    owner_id = party.member(party.host)["id"]
    with party.listen(party.people[1]) as room:
        server.sql("UPDATE games_member SET away_since = '2000-01-01' WHERE id = ?", owner_id)
        standing_in = room.until("room", lambda news: news["members"][1]["is_host"])
        assert (standing_in["can"], standing_in["screen_url"]) == (["host"], None)

        with party.listen(party.host):
            assert room.until("room", lambda news: news["members"][0]["is_host"])["can"] == []


def test_an_owner_who_left_comes_back_as_host_without_the_link(ada):
    club = Club(ada, "A")
    club.do("PATCH", door="locked")
    club.do("DELETE", "/me")
    assert club.member(club.guests[0])["is_host"]
    assert club.link["url"] in club.owner.client.get("/rooms/").text
    assert club.link["invite"] in club.owner.client.get(club.link["url"]).text

    club.admit(person=club.owner)

    assert [member["is_host"] for member in club.seen_by()["members"]] == [False, True]


def test_a_co_host_stands_in_first_and_organises_but_owns_nothing(ada):
    club = Club(ada, "A", "B")
    a, b = club.guests
    club.do("PATCH", club.path_of(b), is_cohost=True)
    club.set_connected(a, b)
    club.set_away(club.owner, minutes=2)

    hosts.replace_absent_hosts()

    assert club.member(b)["is_host"]
    assert club.do("POST", "/events", by=b, format="knockout")["status"] == "running"
    for method, path, body in (
        ("PATCH", "", {"name": "Mine"}),
        ("DELETE", "", {}),
        ("PATCH", club.path_of(a), {"is_cohost": True}),
        ("DELETE", club.path_of(club.owner), {}),
        ("PATCH", club.path_of(club.owner), {"is_playing": False}),
    ):
        assert club.try_to(method, path, by=b, **body).status_code == 403, (method, path)


def test_a_stand_in_cannot_hand_on_more_than_they_have(ada):
    club = Club(ada, "A", "B")
    a, b = club.guests
    club.do("DELETE", "/me")

    club.do("PATCH", club.path_of(b), by=a, is_host=True)

    assert club.seen_by(b)["can"] == ["host"]


@pytest.mark.parametrize(("kept_by", "is_kept"), [("name", True), ("event", True), (None, False)])
def test_a_room_with_a_name_or_an_event_lasts_while_its_owner_does(ada, kept_by, is_kept):
    club = Club(ada, room_name="Club" if kept_by == "name" else None)
    if kept_by == "event":
        club.plan("series", rounds=1)
        club.race()
    Room.objects.update(active_at=timezone.now() - timedelta(days=400))
    assert sweeps.dead_rooms().exists() != is_kept

    club.do("DELETE", "/me")
    assert Room.objects.exists() == is_kept

    deletion.delete(ada)
    Room.objects.update(active_at=timezone.now() - timedelta(days=8))
    assert sweeps.dead_rooms().exists() == is_kept


def test_only_its_owner_closes_a_room(ada):
    club = Club(ada, "A", room_name="Club")
    club.plan("series", rounds=1)
    assert code_of(club.try_to("DELETE", by=club.guests[0])) == (403, "not_the_owner")

    club.do("DELETE")

    assert not Room.objects.exists()


def test_rooms_that_their_owner_has_left_count_towards_the_cap(ada, settings):
    settings.RATE_LIMITS = True
    clubs = [Club(ada, room_name="Club") for _ in range(limits.MAX_ROOMS_PER_PLAYER)]
    clubs[0].do("DELETE", "/me")

    assert code_of(Person(ada).ask("POST", "/api/rooms", mode="coop", difficulty="easy")) == (
        429,
        "too_many_rooms",
    )
    clubs[0].admit(person=clubs[0].owner)


@pytest.mark.parametrize("leaves_early", [False, True])
def test_a_score_waits_for_whoever_leaves(ada, leaves_early):
    club = Club(ada, "A", "B")
    winner = club.guests[0]
    club.do("POST", "/start")
    club.clear(winner)
    if not leaves_early:
        club.run_out_the_clock()
    club.do("DELETE", "/me", by=winner)
    club.run_out_the_clock()

    club.admit(person=winner)

    assert (club.member(winner)["wins"], club.member(winner)["points"]) == (1, 2)


def test_the_scores_of_a_guest_and_their_account_add_up(ada, bob):
    club = Club(ada, "A")
    guest, account = club.guests[0], club.admit(person=Person(bob))
    club.do("POST", "/start")
    club.race(guest, account)
    for person in guest, account:
        club.do("DELETE", "/me", by=person)

    log_in(guest.client, bob.username)

    assert club.member(club.admit(person=account))["points"] == 3

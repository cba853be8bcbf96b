"""Getting into a room: its code, its lock, its places, and guests' names."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.models import Member
from games.players.models import Player
from games.rooms import join_codes, limits
from tests.support import circles
from tests.support.clubs import Club, Person, code_of
from tests.support.steps import log_in

pytestmark = pytest.mark.django_db


@pytest.fixture
def club(ada):
    return Club(ada, "Ann")


def by_code(code, person=None, **fields):
    return (person or Person()).ask("POST", "/api/rooms/join", join_code=code, **fields)


def is_waiting(person):
    return person.ask("GET", "/api/rooms/knocks/mine").json()["is_waiting"]


def fill(club, count):
    room, first = club.room, len(club.seen_by()["members"])
    people = enumerate(circles.people(count - first), first)
    Member.objects.bulk_create(Member(room=room, player=each, slot=slot) for slot, each in people)
    room.revise()


def test_a_code_works_as_it_is_read_out_and_until_the_link_is_replaced(club):
    code = club.link["join_code"]

    room = by_code(f" {code[:3].lower()}-{code[3:]} ", name="Bo", watch=True).json()

    assert (room["members"][-1]["name"], room["members"][-1]["slot"]) == ("Bo (guest)", None)
    renewed = club.do("POST", "/invite")["join_code"]
    assert (by_code(code).status_code, by_code(renewed).status_code) == (404, 200)


def test_guessing_stops_one_visitor_long_before_their_whole_address(club, settings):
    settings.RATE_LIMITS, settings.WRONG_CODES_PER_ADDRESS = True, 15
    code, guests = club.link["join_code"], Player.objects.count()
    joker, accomplice, classmate = (Person() for _ in range(3))
    for person in joker, accomplice, classmate:
        person.client.get("/join/")

    tries = [by_code("AAAAAA", joker).status_code for _ in range(30)]

    assert tries == [404] * join_codes.WRONG_PER_VISITOR + [429] * 20
    assert (by_code(code, joker).status_code, Player.objects.count()) == (429, guests)
    assert by_code(code, classmate).status_code == 200
    assert [by_code("", accomplice).status_code for _ in range(6)] == [404] * 5 + [429]
    assert by_code(code).status_code == 429


def test_a_locked_room_turns_away_all_but_those_who_have_just_left_it(club):
    ann, thrown_out = club.guests[0], club.admit("Bo")
    left_before = club.admit("Cy")
    club.do("DELETE", "/me", by=left_before)
    club.do("DELETE", club.path_of(thrown_out))
    club.link["invite"] = club.do("POST", "/invite")["invite"]
    club.do("DELETE", "/me", by=ann)

    club.do("PATCH", door="locked")

    for person in Person(), thrown_out, left_before:
        assert code_of(club.knock(person)) == (403, "locked")
    assert code_of(by_code(club.room.join_code)) == (403, "locked")
    assert club.knock(ann).status_code == 200


def test_a_host_lets_each_arrival_in_or_turns_them_away(club):
    club.do("PATCH", door="approval")
    bo, cy = Person(), Person()
    for person, name in (bo, "Bo"), (cy, "Cy"), (bo, "Bo"):
        assert code_of(club.knock(person, name=name)) == (403, "awaiting_approval")
    knocks = {knock["name"]: knock["id"] for knock in club.seen_by()["knocks"]}
    assert (list(knocks), club.seen_by(club.guests[0])["knocks"]) == (
        ["Bo (guest)", "Cy (guest)"],
        [],
    )
    assert (is_waiting(bo), club.try_to("GET", by=bo).status_code) == (True, 404)

    club.do("POST", "/knocks", knocks=[knocks["Cy (guest)"]], let_in=False)
    club.do("POST", "/knocks", knocks=list(knocks.values()), let_in=True)

    assert (is_waiting(bo), is_waiting(cy), club.member(bo)["slot"]) == (False, False, 2)
    assert code_of(club.knock(cy)) == (403, "declined")


def test_whoever_waits_is_told_to_ask_again_when_the_door_changes(club):
    club.do("PATCH", door="approval")
    club.knock(bo := Person())

    club.do("PATCH", door="open")

    assert (is_waiting(bo), club.knock(bo).status_code) == (False, 200)


def test_a_benched_player_stays_benched_until_a_host_seats_them(club):
    [ann] = club.guests
    club.do("PATCH", club.path_of(ann), is_playing=False)
    assert code_of(club.try_to("PATCH", "/me", by=ann, is_playing=True)) == (403, "benched")
    club.do("DELETE", "/me", by=ann)
    assert club.member(club.admit(person=ann))["slot"] is None

    club.do("PATCH", club.path_of(ann), is_playing=True)

    assert (club.member(ann)["slot"], club.member(ann)["is_benched"]) == (1, False)


@pytest.mark.parametrize("name", ["Ann", " ANN ", "\N{FULLWIDTH LATIN CAPITAL LETTER A}nn"])
def test_two_guests_cannot_have_one_name(club, ada, name):
    bo, elsewhere = club.admit("Bo"), Club(ada, name).guests[0]

    for refused in (
        club.knock(Person(), name=name),
        club.knock(elsewhere),
        club.try_to("PATCH", "/me", by=bo, name=name),
        club.try_to("PATCH", club.path_of(bo), name=name),
    ):
        assert code_of(refused) == (409, "name_taken")
    assert club.member(bo)["name"] == "Bo (guest)"


def test_a_name_is_held_for_the_evening_and_then_is_free(club):
    [ann] = club.guests
    club.do("DELETE", "/me", by=ann)
    assert code_of(club.knock(Person(), name="Ann")) == (409, "name_taken")
    club.admit(person=ann)

    club.set_away(ann, days=7)

    assert club.knock(Person(), name="Ann").status_code == 200
    assert club.try_to("GET", by=ann).status_code == 404
    assert code_of(club.knock(ann)) == (409, "name_taken")
    assert club.knock(ann, name="Ann B").status_code == 200


def test_a_guest_cannot_undo_a_hosts_renaming(club, bob):
    [ann] = club.guests
    account = club.admit(person=Person(bob))

    club.do("PATCH", club.path_of(ann), name="Table 4")

    assert code_of(club.try_to("PATCH", "/me", by=ann, name="Rude")) == (403, "name_fixed")
    own = Club(ann)
    assert code_of(own.try_to("PATCH", own.path_of(ann), name="Rude")) == (403, "name_fixed")
    club.do("DELETE", "/me", by=ann)
    assert code_of(club.knock(ann, name="Rude")) == (403, "name_fixed")
    club.room.former_members.update(left_at=timezone.now() - timedelta(days=7))
    assert club.member(club.admit("Annie", ann))["name"] == "Annie (guest)"
    assert code_of(club.try_to("PATCH", club.path_of(account), name="x")) == (409, "not_allowed")


def test_a_race_takes_two_hundred_and_passes_on_a_place_that_comes_free(club):
    fill(club, limits.MAX_RACERS - 1)

    last, surplus = club.admit("Last"), club.admit("Surplus")

    assert (club.member(last)["slot"], club.member(surplus)["slot"]) == (199, None)
    race = club.watch_only().do("POST", "/start")["round"]
    assert club.game_of(surplus)
    assert len({line["game"]["id"] for line in race["standings"]}) == 200


def test_co_op_seats_sixteen_and_a_race_seats_the_rest_again(club):
    fill(club, 40)
    watcher = club.admit("Watcher", watch=True)

    assert len(club.do("PATCH", mode="coop")["players"]) == 16
    late = club.admit("Late")
    assert len(club.do("PATCH", mode="race")["players"]) == 41

    assert (club.member(late)["slot"], club.member(watcher)["slot"]) == (40, None)


def test_somebody_from_an_earlier_evening_makes_way_and_keeps_their_score(club):
    [ann] = club.guests
    fill(club, limits.MAX_RACERS)
    club.room.members.filter(player=ann.player).update(points=15)
    club.set_away(ann, days=7)

    assert club.member(club.admit("New"))["slot"] == 1
    assert club.member(club.admit(person=ann))["points"] == 15


def test_a_page_in_a_crowd_gets_the_leaders_and_its_neighbours(club):
    fill(club, 30)
    middle = club.admit("Middle")
    club.room.members.bulk_create(
        Member(room=club.room, player=each, slot=slot)
        for slot, each in enumerate(circles.people(9), 31)
    )
    club.plan("series", rounds=2)

    whole, near = club.seen_by(middle), club.seen_by(middle, "?view=near")

    for table in "round", "event":
        lines = whole[table]["standings"]
        assert (len(lines), near[table]["standings"]) == (40, lines[:3] + lines[28:33])
    assert (near["is_whole"], len(near["members"]), near["counts"]["racers"]) == (False, 8, 40)
    assert (whole["is_whole"], len(whole["members"]), near["game"]) == (True, 40, whole["game"])


def test_benching_holds_for_a_watcher_and_through_a_login(club, bob):
    watcher, account = club.admit("Bo", watch=True), club.admit(person=Person(bob))
    for person in watcher, account:
        club.do("PATCH", club.path_of(person), is_playing=False)
    club.do("DELETE", "/me", by=account)

    log_in(club.admit("Cy").client, bob.username)

    for person in watcher, account:
        assert code_of(club.try_to("PATCH", "/me", by=person, is_playing=True)) == (403, "benched")


def test_nobody_waits_at_the_door_of_a_full_room(club, monkeypatch):
    monkeypatch.setattr(limits, "MAX_WATCHERS", 0)
    club.do("PATCH", door="approval")

    assert code_of(club.knock(Person(), watch=True)) == (409, "room_full")


def test_a_program_that_is_let_in_races_without_a_socket(club):
    club.do("PATCH", door="approval")
    club.knock(program := Person())
    club.do("POST", "/knocks", knocks=[club.seen_by()["knocks"][0]["id"]], let_in=True)
    club.set_away(program, minutes=2)

    club.admit(person=program)
    club.do("POST", "/start")

    assert club.game_of(program)

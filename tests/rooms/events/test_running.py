"""An event's course: its start, its breaks, and what a host may do to it."""

from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from unittest import mock

import pytest
from django.utils import timezone

from games import solver
from games.accounts import bans
from games.models import Event, Round
from games.rooms import hosts
from games.rooms.events import conductor
from games.rooms.formats import dealt_ahead
from tests.support.clubs import Club, Person, code_of, tick
from tests.support.programs import wait_until
from tests.support.rooms import Party, at_go
from tests.support.server import Server


@pytest.fixture
def club(db, ada):
    return Club(ada, "A", "B").watch_only()


def in_(**span):
    return (timezone.now() + timedelta(**span)).isoformat()


def test_a_planned_event_starts_at_its_time_and_no_sooner(club):
    event = club.plan("series", rounds=1, starts_at=in_(hours=2), name="Friday")
    tick()
    assert (event["status"], club.seen_by()["round"]) == ("scheduled", None)
    assert club.seen_by(club.guests[0])["next_event"]["title"] == "Friday"

    club.let_pass(hours=2)

    assert club.seen_by()["event"]["status"] == "running"


def test_the_next_round_waits_out_the_break(club):
    club.plan("series", rounds=2, break_s=60)
    club.race()

    club.let_pass(seconds=50)
    assert Round.objects.count() == 1
    club.let_pass(seconds=11)
    assert Round.objects.count() == 2


def test_two_processes_that_deal_at_once_begin_one_round(club):
    club.plan("series", rounds=3, break_s=0, starts_at=in_(hours=1))
    Event.objects.update(next_at=timezone.now())
    deal = dealt_ahead.DealtAhead.deal

    def overtaken(*arguments):
        with mock.patch.object(dealt_ahead.DealtAhead, "deal", deal):
            conductor.advance(Event.objects.get().pk)
            Round.objects.update(closed_at=timezone.now())
        return deal(*arguments)

    with mock.patch.object(dealt_ahead.DealtAhead, "deal", overtaken):
        tick()

    assert Round.objects.count() == 1


def test_an_event_turns_a_co_op_room_into_a_race_and_keeps_it_so(db, ada):
    club = Club(ada, "A", mode="coop")

    club.plan("series", rounds=2)
    club.race()

    assert club.seen_by()["rules"]["mode"] == "race"
    assert code_of(club.try_to("PATCH", mode="coop")) == (409, "event_running")
    assert code_of(club.try_to("POST", "/start")) == (409, "event_running")


def test_a_round_that_is_on_gets_two_minutes_to_end(club):
    club.plan("series", rounds=1, starts_at=in_(minutes=10))
    club.do("POST", "/start")

    club.let_pass(minutes=11)
    assert club.event()["waits_because"] == "It starts when this round has ended."
    club.let_pass(minutes=2)

    assert (club.event()["status"], Round.objects.count()) == ("running", 2)


def test_an_event_that_nobody_comes_to_is_cancelled_after_an_hour(db, ada):
    club = Club(ada).watch_only()
    club.plan("series", rounds=1)

    club.let_pass(minutes=59)
    assert club.event()["status"] == "scheduled"
    club.let_pass(minutes=2)

    assert club.event()["status"] == "cancelled"


def test_a_series_that_everybody_has_left_ends_as_it_stands(club):
    club.plan("series", rounds=3)
    club.race(*club.guests)
    for guest in club.guests:
        club.set_away(guest, minutes=2)

    club.end_the_break()
    assert club.event()["waits_because"] == "It waits for a player."
    club.let_pass(hours=1)

    assert (club.event()["status"], club.table()) == ("finished", [("A", 2), ("B", 1)])


def test_a_series_goes_on_after_a_long_outage(club):
    club.plan("series", rounds=3)
    club.race()

    club.let_pass(hours=2)

    assert (club.event()["status"], Round.objects.count()) == ("running", 2)


def test_a_phone_that_fell_asleep_before_the_start_is_dealt_in(club):
    asleep, gone = club.admit("C"), club.admit("D")
    club.set_away(asleep, minutes=5)
    club.set_away(gone, minutes=20)

    club.plan("knockout")

    assert [name for name, _ in club.table()] == ["A", "B", "C"]


@pytest.mark.parametrize("format_", ["series", "knockout", "arena"])
def test_whoever_is_removed_or_banned_wins_nothing(club, format_):
    removed, banned = club.guests
    club.admit("C")
    club.plan(format_, rounds=1, minutes=1)
    tick()
    for cheat in club.guests:
        club.clear(cheat)

    club.do("DELETE", club.path_of(removed))
    bans.set_banned([banned.player], banned=True)
    club.run_out_the_clock()

    assert (club.event()["status"], club.table()[0][0], len(club.table())) == ("finished", "C", 1)


def test_a_guest_who_leaves_an_event_cannot_change_the_name_on_its_screen(club):
    leaver, _ = club.guests
    club.plan("series", rounds=2)
    club.do("DELETE", "/me", by=leaver)

    assert code_of(club.knock(leaver, name="Rude")) == (403, "name_fixed")
    assert club.knock(leaver, name="A").status_code == 200


def test_a_stand_in_cannot_rig_an_event_that_is_about_to_start(club):
    stand_in, _ = club.guests
    club.set_connected(stand_in)
    club.set_away(club.owner, minutes=2)
    hosts.replace_absent_hosts()
    club.plan("knockout", starts_at=in_(hours=2))
    club.do("PATCH", by=stand_in, time_limit_s=60)

    club.let_pass(minutes=61)

    assert code_of(club.try_to("PATCH", by=stand_in, time_limit_s=10)) == (403, "not_the_host")
    assert club.seen_by(stand_in)["can"] == []


def test_a_board_that_cannot_be_dealt_holds_the_event_and_says_why(club):
    with mock.patch.object(dealt_ahead, "deal_no_guess", side_effect=solver.CannotDeal("")):
        event = club.plan("series", rounds=1)
    assert event["is_held"]
    assert "fewer mines" in event["waits_because"]

    assert club.do("POST", "/events/1/next")["status"] == "running"


def test_a_held_round_waits_until_it_is_released(club):
    club.plan("series", rounds=2)
    club.do("PATCH", "/events/1", is_held=True)
    club.race()

    club.let_pass(hours=3)
    assert Round.objects.count() == 1
    club.do("PATCH", "/events/1", is_held=False)
    club.let_pass(seconds=6)

    assert Round.objects.count() == 2


def test_a_void_round_counts_for_nothing_and_is_played_again(club):
    a, b = club.guests
    club.plan("series", rounds=2)
    club.race(a)

    for _ in range(2):
        club.do("DELETE", "/events/1/rounds/1")

    assert (club.table(), club.member(a)["points"], club.member(a)["wins"]) == ([], 0, 0)
    for _ in range(2):
        club.end_the_break()
        club.race(b)
    assert club.table() == [("B", 4), ("A", 0)]
    assert [each["is_void"] for each in club.event()["played"]] == [True, False, False]


def test_voiding_a_running_round_ends_it(club):
    club.plan("series", rounds=1)
    club.clear(club.guests[0])

    event = club.do("DELETE", "/events/1/rounds/1")

    assert club.seen_by()["round"]["is_over"]
    assert (event["status"], club.member(club.guests[0])["points"]) == ("running", 0)


def test_a_final_can_be_voided_until_the_room_plays_on(club):
    a, b = club.guests
    club.plan("knockout")
    club.race(a)
    club.do("PATCH", mode="coop")

    club.do("DELETE", "/events/1/rounds/1")
    assert club.game_of(a).placing == {}
    club.end_the_break()
    club.race(b)

    assert club.table() == [("B", 1), ("A", 1)]
    club.do("POST", "/start")
    assert code_of(club.try_to("DELETE", "/events/1/rounds/2")) == (409, "event_over")


def test_a_knockouts_round_cannot_be_voided_from_under_a_later_one(club):
    club.admit("C")
    club.plan("knockout")
    club.race()
    club.end_the_break()

    assert code_of(club.try_to("DELETE", "/events/1/rounds/1")) == (409, "not_allowed")


def test_cancelling_ends_the_round_and_frees_the_room(club):
    club.plan("series", rounds=3)

    assert [club.do("DELETE", "/events/1")["status"] for _ in range(2)] == ["cancelled"] * 2

    club.let_pass(minutes=5)
    assert Round.objects.open().count() == 0
    assert club.do("POST", "/start")["event"] is None


def test_a_second_click_starts_no_second_event(club):
    club.plan("series", rounds=1)
    assert code_of(club.try_to("POST", "/events", format="knockout")) == (409, "event_running")

    later = in_(days=1)
    club.plan("knockout", starts_at=later)
    again = club.try_to("POST", "/events", format="knockout", starts_at=later)

    assert code_of(again) == (409, "time_taken")


def test_an_event_that_is_due_waits_for_the_one_before_and_its_podium(club):
    club.plan("series", rounds=1)
    club.plan("knockout", starts_at=in_(minutes=10))

    club.let_pass(hours=2)
    assert club.event(2)["waits_because"] == "It starts when the event before it has ended."
    club.race()
    club.let_pass(seconds=50)
    assert club.seen_by()["event"]["status"] == "finished"
    club.let_pass(seconds=11)

    assert club.event(2)["status"] == "running"


@pytest.mark.parametrize(
    "body",
    [
        {"format": "series"},
        {"format": "series", "rounds": 0},
        {"format": "arena", "rounds": 3},
        {"format": "swiss"},
        {"format": "knockout", "starts_at": "2020-01-01T00:00:00Z"},
        {"format": "knockout", "starts_at": "9999-12-31T23:59:59-23:00"},
        {"format": "knockout", "starts_at": "2030-01-01T19:00"},
        {"format": "knockout", "name": "x" * 61},
    ],
)
def test_a_bad_plan_is_refused_and_stores_nothing(club, body):
    assert club.try_to("POST", "/events", **body).status_code == 400
    assert not Event.objects.exists()


@pytest.mark.parametrize(
    ("method", "path"),
    [
        ("POST", "/events"),
        ("PATCH", "/events/1"),
        ("DELETE", "/events/1"),
        ("POST", "/events/1/next"),
        ("DELETE", "/events/1/rounds/1"),
        ("POST", "/end"),
    ],
)
def test_neither_a_racer_nor_a_stand_in_steers_an_event(club, method, path):
    stand_in, racer = club.guests
    club.set_connected(stand_in)
    club.set_away(club.owner, minutes=2)
    hosts.replace_absent_hosts()
    assert club.member(stand_in)["is_host"]
    club.plan("series", rounds=1)

    for person in stand_in, racer:
        refused = club.try_to(method, path, by=person, format="knockout", is_held=True)
        assert code_of(refused) == (403, "not_the_host")
    assert club.try_to("GET", "/events/1", by=Person()).status_code == 404


def test_nobody_takes_over_from_an_organiser_whose_phone_sleeps_through_the_event(club):
    club.plan("series", rounds=2)
    club.set_connected(*club.guests)
    club.set_away(club.owner, minutes=30)

    hosts.replace_absent_hosts()

    assert club.member(club.owner)["is_host"]


def test_a_series_goes_on_by_itself_after_a_crash(tmp_path):
    with Server(tmp_path) as server:
        party = Party.of_guests(server, mode="race")
        party.do("POST", "/events", format="series", rounds=2, break_s=2)

        def clear(number):
            wait_until(lambda: party.seen_by()["round"]["number"] == number)
            with party.host.join(game := party.seen_by()["game"]) as socket:
                at_go(socket).clear(server.layout(game["id"]))

        clear(1)
        server.kill()
        server.start()
        clear(2)

        wait_until(lambda: party.do("GET", "/events/1")["status"] == "finished")
        assert party.do("GET", "/events/1")["standings"][0]["points"] == 2
    assert "Traceback" not in server.log, server.log


def test_two_workers_deal_each_arena_board_once(apart):
    party, server = Party(*apart, mode="race"), apart[0].server
    party.do("POST", "/events", format="arena", minutes=5)

    def clear_three(visitor):
        played = []
        with party.listen(visitor) as room:
            game = room.first["game"]
            while len(played) < 3:
                while game is None or game["id"] in played:
                    game = room.until("room")["game"]
                with visitor.join(game) as socket:
                    at_go(socket).clear(server.layout(game["id"]))
                played.append(game["id"])
            room.until("room", lambda news: news["game"]["id"] not in played)

    with ThreadPoolExecutor() as threads:
        list(threads.map(clear_three, apart))

    dealt = server.sql(
        "SELECT COUNT(*) FROM games_entry e JOIN games_round r ON r.id = e.round_id"
        " JOIN games_room room ON room.id = r.room_id WHERE room.code = ?",
        party.link["id"],
    )
    assert dealt == [(8,)]
    assert [line["cleared"] for line in party.do("GET", "/events/1")["standings"]] == [3, 3]
    party.do("DELETE", "/events/1")

"""How a series, a knockout and an arena are played and scored."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.models import Game, Mode, Round
from games.rooms import rounds
from tests.support.clubs import Club, Person, code_of, tick
from tests.support.steps import log_in, sign_up

pytestmark = pytest.mark.django_db


def club_of(owner, names, **rules):
    club = Club(owner, *names, **rules).watch_only()
    return club, *club.guests


def racers(club):
    return {line["name"][0] for line in club.seen_by()["round"]["standings"]}


def test_a_series_gives_a_point_for_each_racer_beaten_and_one_for_clearing(ada):
    club, a, b, c, d = club_of(ada, "ABCD")
    assert club.plan("series", rounds=2)["status"] == "running"

    club.open_a_cell(c)
    club.race(a, b)
    assert club.table() == [("A", 4), ("B", 3), ("C", 1), ("D", 0)]
    club.end_the_break()
    club.race(b, d)

    event = club.event()
    assert club.table() == [("B", 7), ("A", 4), ("D", 3), ("C", 1)]
    assert (event["status"], [line["place"] for line in event["standings"]]) == (
        "finished",
        [1, 2, 3, 4],
    )


def test_equal_points_go_to_the_faster_clearer(ada):
    club, a, b = club_of(ada, "AB")
    club.plan("series", rounds=2)
    club.race(a, b)
    club.end_the_break()

    club.clear(b, 5000)
    club.race(a)

    assert club.table() == [("B", 3), ("A", 3)]


def test_a_latecomer_joins_a_series_at_its_next_round(ada):
    club, a = club_of(ada, "A")
    club.plan("series", rounds=2)
    late = club.admit("L")
    assert club.game_of(late) is None

    club.race(a)
    club.end_the_break()
    club.race(late)

    assert club.table() == [("L", 2), ("A", 1)]


def test_points_survive_leaving_rejoining_signing_up_and_logging_in(ada, bob):
    club, a, b, c, _ = club_of(ada, "ABCD")
    club.plan("series", rounds=2)
    club.race(a, b, c)

    club.do("DELETE", "/me", by=a)
    club.admit(person=a)
    sign_up(b.client, "bea")
    log_in(c.client, bob.username)
    club.end_the_break()
    club.race(a, b, c)

    assert club.table() == [("A", 8), ("bea", 6), ("bob", 4), ("D", 0)]


def test_a_guest_who_raced_beside_their_own_account_scores_once(ada, bob):
    club, a, _ = club_of(ada, "AB")
    account = club.admit(person=Person(bob))
    club.plan("series", rounds=2)
    club.race(a, account)

    log_in(a.client, bob.username)

    assert club.table() == [("bob", 3), ("B", 0)]


def test_a_round_does_not_wait_for_a_phone_that_lies_idle(ada):
    club, a, idle = club_of(ada, "AB")
    club.set_connected(a, idle)
    club.plan("series", rounds=1)
    club.clear(a)
    assert club.event()["status"] == "running"

    long_ago = timezone.now() - timedelta(seconds=61)
    Game.objects.update(last_move_at=long_ago, opens_at=long_ago)

    assert club.event()["status"] == "finished"


def test_a_knockout_drops_the_slower_half_down_to_a_final(ada):
    club, a, b, c, d, e = club_of(ada, "ABCDE")
    assert club.plan("knockout")["rounds"] == 3

    club.race(e, d, c, b, a)
    club.end_the_break()
    assert (racers(club), club.game_of(a)) == ({"C", "D", "E"}, None)
    club.race(c, e, d)
    club.end_the_break()
    assert racers(club) == {"C", "E"}
    club.race(e)

    assert club.event()["status"] == "finished"
    assert club.table() == [("E", 3), ("C", 3), ("D", 2), ("B", 1), ("A", 1)]


def test_every_round_of_a_knockout_puts_somebody_out_even_if_all_tie(ada):
    club, *_ = club_of(ada, "ABCD")
    club.plan("knockout")

    club.race()
    club.end_the_break()
    assert racers(club) == {"A", "B"}
    club.race()

    assert club.table() == [("A", 2), ("B", 2), ("C", 1), ("D", 1)]


def test_a_tie_in_a_knockout_goes_to_whoever_did_better_in_the_round_before(ada):
    club, a, b, _ = club_of(ada, "ABC")
    club.plan("knockout")
    club.race(b, a)
    club.end_the_break()

    club.race()

    assert club.table()[0] == ("B", 2)


def test_a_latecomer_only_watches_a_knockout(ada):
    club, a, b, _ = club_of(ada, "ABC")
    club.plan("knockout")
    club.race(a, b)

    club.admit("L")
    club.end_the_break()

    assert racers(club) == {"A", "B"}


def test_a_finalist_whose_rival_has_left_wins_without_a_final(ada):
    club, a, b, _ = club_of(ada, "ABC")
    club.plan("knockout")
    club.race(a, b)

    club.do("DELETE", "/me", by=a)
    club.end_the_break()

    assert (club.event()["status"], club.table()) == ("finished", [("B", 1), ("A", 1), ("C", 1)])


def test_a_knockout_waits_for_a_second_racer(ada):
    club, _ = club_of(ada, "A")
    event = club.plan("knockout")
    assert (event["status"], event["waits_because"]) == ("scheduled", "It waits for 2 players.")

    club.admit("B")
    tick()

    assert (club.event()["status"], club.event()["waits_because"]) == ("running", "")


def test_an_arena_scores_the_3bv_of_boards_cleared_and_a_mine_costs_only_its_board(ada):
    club, a, b = club_of(ada, "AB", penalty_s=10)
    club.plan("arena", minutes=5)
    tick()
    played = []

    for finish in club.clear, club.hit_a_mine, club.clear:
        played.append(finish(a))
        tick()

    layouts = {game.dealt_layout.mines for game in (*played, club.game_of(a), club.game_of(b))}
    assert (len(layouts), [game.status for game in played]) == (5, ["won", "lost", "won"])
    assert club.table() == [("A", played[0].bbbv + played[2].bbbv), ("B", 0)]
    club.run_out_the_clock()
    assert (club.event()["status"], Game.objects.open().count()) == ("finished", 0)
    assert club.event()["standings"][0]["cleared"] == 2


def test_an_arena_lasts_its_minutes_and_deals_a_latecomer_in_at_once(ada):
    club, _ = club_of(ada, "A")
    club.plan("arena", minutes=7)

    late = club.admit("L")
    tick()
    tick()

    arena = Round.objects.get()
    assert arena.closes_at - arena.opens_at == timedelta(minutes=7)
    assert club.game_of(late).closes_at == arena.closes_at
    assert Game.objects.filter(mode=Mode.ARENA).count() == 2


def test_an_arena_deals_nothing_more_once_its_time_is_up(ada):
    club, a = club_of(ada, "A")
    club.plan("arena", minutes=1)
    tick()
    club.clear(a)

    Round.objects.update(closes_at=timezone.now())
    tick()
    rounds.settle(Round.objects.all())

    assert Game.objects.count() == 1


def test_an_arena_keeps_its_board(ada):
    club, _ = club_of(ada, "A")
    club.plan("arena", minutes=1)

    assert code_of(club.try_to("PATCH", difficulty="expert")) == (409, "event_running")

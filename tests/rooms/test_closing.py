"""What is left to do under the lock when a race is ended."""

import gc
import weakref
from contextlib import contextmanager, suppress
from datetime import timedelta
from itertools import dropwhile
from unittest import mock

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from games.core import movelog
from games.engine import dealing
from games.engine.difficulty import PRESETS
from games.engine.grid import first
from games.engine.state import Action, Kind
from games.errors import Refusal
from games.models import Game, Room
from games.players.models import Player
from games.rooms import membership, rounds, steering
from games.rooms.closing import ENDINGS_AT_ONCE, Closing
from games.rooms.formats import dealt_ahead
from games.rooms.overview import overview
from tests.support import games

pytestmark = pytest.mark.django_db


def racing(count):
    """A room in mid-race, and its games."""
    host, *others = (
        Player.objects.create(username=f"racer-{count}-{number}") for number in range(count)
    )
    room = Room(mode="race")
    room.board = PRESETS["expert"]
    membership.open_room(room, host)
    for slot, player in enumerate(others, 1):
        room.members.create(player=player, slot=slot, is_ready=True)
    with mock.patch.object(dealt_ahead, "COUNTDOWN", timedelta(0)):
        layout = dealing.deal(room.board, room.board.grid.cell(8, 15))
        rounds.begin(room, layout, starter=room.members.get(player=host))
    return room, list(room.rounds.get().games)


def open_a_number(game):
    state = movelog.state_of(game)
    lone_numbers = state.closed & state.layout.safe & ~state.layout.empty
    return games.play(game, Action(Kind.REVEAL, first(lone_numbers)))


def test_sixteen_racers_take_no_more_queries_than_two():
    counts = []
    for racers in 2, 16:
        room, [leader, *_] = racing(racers)
        open_a_number(leader)
        with CaptureQueriesContext(connection) as queries:
            rounds.end_round(room.code, leader.owner)
        counts.append(len(queries))
        scores = list(room.members.values_list("wins", "points"))
        assert scores == [(1, racers - 1)] + [(0, 0)] * (racers - 1)

    assert counts[0] == counts[1]


@contextmanager
def just_before_the_lock(change):
    """After the closing has been worked out."""
    changes = [change]

    def worked_out(*args, **kwargs):
        closing = Closing(*args, **kwargs)
        while changes:
            changes.pop()()
        return closing

    with mock.patch.object(rounds, "Closing", worked_out):
        yield


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("is_due", [False, True])
def test_nothing_is_read_under_the_lock_but_whether_anything_has_changed(is_due):
    room, [leader, *_] = racing(3)
    open_a_number(leader)

    with CaptureQueriesContext(connection) as queries:
        if is_due:
            settle_at_the_time_limit(room)
        else:
            rounds.end_round(room.code, leader.owner)

    locked = dropwhile(lambda sql: not sql.startswith("BEGIN"), (each["sql"] for each in queries))
    assert sum(sql.startswith("SELECT") for sql in locked) == 3
    assert room.members.get(player=leader.owner).wins == 1


def settle_at_the_time_limit(room):
    room.rounds.update(closes_at=timezone.now())
    rounds.settle(room.rounds.all())


@pytest.mark.parametrize("is_due", [False, True])
def test_a_move_made_just_before_the_lock_counts(is_due):
    room, [idle, late] = racing(2)

    with just_before_the_lock(lambda: open_a_number(late)):
        if is_due:
            settle_at_the_time_limit(room)
        else:
            rounds.end_round(room.code, idle.owner)

    ended = [games.reloaded(game) for game in (idle, late)]
    assert [(game.status, game.clicks, game.placing["place"]) for game in ended] == [
        ("abandoned", 0, 2),
        ("abandoned", 1, 1),
    ]


def test_a_racer_who_leaves_just_before_the_lock_comes_last():
    room, [host, leader] = racing(2)
    open_a_number(leader)

    with just_before_the_lock(lambda: membership.leave(room.members.get(player=leader.owner))):
        rounds.end_round(room.code, host.owner)

    assert [games.reloaded(game).placing["place"] for game in (host, leader)] == [1, 2]


def test_a_round_that_is_ended_twice_at_once_is_scored_once():
    room, [leader, _] = racing(2)
    open_a_number(leader)

    with just_before_the_lock(lambda: rounds.end_round(room.code, leader.owner)):
        rounds.end_round(room.code, leader.owner)

    assert list(room.members.values_list("wins", "points")) == [(1, 1), (0, 0)]
    assert games.reloaded(leader).length == 2


def test_a_host_who_is_replaced_just_before_the_lock_ends_nothing():
    room, [first_host, heir] = racing(2)
    member_id = room.members.get(player=heir.owner).pk
    room.revise(owner=None)  # An owner may always end a round.

    def hand_over():
        host = first_host.owner
        steering.change_member(room.code, host, member_id, head_start_s=None, promote=True)

    with just_before_the_lock(hand_over), pytest.raises(Refusal, match="Only the host"):
        rounds.end_round(room.code, first_host.owner)

    assert Game.objects.open().count() == 2


def test_a_crowd_whose_closing_is_cut_short_is_closed_by_the_next_look():
    room, raced = racing(ENDINGS_AT_ONCE + 5)
    leader = games.win(raced[-1], 1000)

    with mock.patch("games.rooms.closing.give_way", side_effect=SystemExit), suppress(SystemExit):
        rounds.end_round(room.code, raced[0].owner)
    assert 0 < Game.objects.open().count() < ENDINGS_AT_ONCE
    rounds.settle(room.rounds.all())

    places = [game.placing["place"] for game in room.rounds.get().games]
    assert (Game.objects.open().count(), places) == (0, [2] * (len(raced) - 1) + [1])
    assert room.members.get(player=leader.owner).points == len(raced) - 1


@pytest.mark.parametrize("first_closer", ["host", "timer"])
def test_a_timer_leaves_a_crowd_to_its_closer_until_the_claim_runs_out(first_closer):
    room, raced = racing(ENDINGS_AT_ONCE + 5)
    with mock.patch("games.rooms.closing.give_way", side_effect=SystemExit), suppress(SystemExit):
        if first_closer == "host":
            rounds.end_round(room.code, raced[0].owner)
        else:
            room.rounds.update(closes_at=timezone.now())
            rounds.settle(room.rounds.all(), unless_claimed=True)

    rounds.settle(room.rounds.all(), unless_claimed=True)
    assert Game.objects.open().count() == ENDINGS_AT_ONCE

    with mock.patch("django.utils.timezone.now", return_value=timezone.now() + rounds.CLAIM):
        rounds.settle(room.rounds.all(), unless_claimed=True)
    assert (Game.objects.open().count(), room.rounds.open().count()) == (0, 0)


def test_a_reading_of_a_race_is_freed_without_a_collection_of_garbage():
    room, _ = racing(3)
    gc.disable()
    try:
        games_read = [weakref.ref(game) for game in overview(room).games]
        assert [each() for each in games_read] == [None] * 3
    finally:
        gc.enable()

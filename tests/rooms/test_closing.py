"""What is left to do under the lock when a race is ended."""

from datetime import timedelta
from unittest import mock

import pytest
from django.db import connection, transaction
from django.test.utils import CaptureQueriesContext

from games.core import lifecycle, movelog
from games.engine import dealing
from games.engine.difficulty import PRESETS
from games.engine.grid import first
from games.engine.state import Action, Kind
from games.models import Game, Room
from games.players.models import Player
from games.rooms import membership, rounds
from games.rooms.formats import race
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
    with mock.patch.object(race, "COUNTDOWN", timedelta(0)):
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


def test_a_move_made_just_before_the_lock_counts():
    room, [idle, late] = racing(2)
    prepared = lifecycle.prepare_to_abandon(Game.objects.all())
    open_a_number(late)

    with transaction.atomic():
        rounds.close_now(room, prepared=prepared)

    ended = [games.reloaded(game) for game in (idle, late)]
    assert [(game.status, game.clicks, game.placing["place"]) for game in ended] == [
        ("abandoned", 0, 2),
        ("abandoned", 1, 1),
    ]


def test_what_was_prepared_for_another_round_ends_nothing_of_it():
    (room, _), (_, others) = racing(2), racing(3)
    prepared = lifecycle.prepare_to_abandon(Game.objects.all())

    with transaction.atomic():
        rounds.close_now(room, prepared=prepared)

    assert list(Game.objects.open().order_by("pk")) == others

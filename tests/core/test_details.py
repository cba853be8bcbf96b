"""ZiNi, openings, islands and the kinds of click: for games as they end, and for stored ones."""

import subprocess
import threading
from random import Random
from unittest import mock

import pytest
from django.db import OperationalError

from games import pacing
from games.common import details, measuring
from games.core import lifecycle, movelog
from games.engine import difficulty, measures, packing, rules
from games.engine.grid import cells_of, first, grid_of
from games.engine.layout import Layout
from games.engine.state import Action, Kind
from games.leaderboards.ranking import result_of
from games.models import Game, Mode, Move
from games.upkeep.sweeps import DETAILS
from tests.support.games import play, reloaded, started
from tests.support.steps import on_shared_layout

pytestmark = pytest.mark.django_db

LAYOUT = Layout.from_lines([".*.*.", "**.**", ".....", ".....", "....."])
CLICKS = [
    Action(Kind.REVEAL, 24),
    Action(Kind.REVEAL, 24),
    Action(Kind.FLAG, 5),
    Action(Kind.UNFLAG, 5),
    Action(Kind.PAUSE),
    Action(Kind.RESUME),
    Action(Kind.FLAG, 6),
    Action(Kind.CHORD, 10),
]
BLAST = Action(Kind.REVEAL, 1)
OF_THE_LOSS = {"zini": 5, "openings": 1, "islands": 3, "opens": 3, "flags": 3, "chords": 1}
NONE = dict.fromkeys(OF_THE_LOSS)


@pytest.fixture(autouse=True)
def _nothing_is_measured_yet():
    measuring._measure_here.cache_clear()
    measuring._measure_apart.cache_clear()


def played(player, *actions, layout=LAYOUT):
    board = difficulty.custom(layout.grid.rows, layout.grid.cols, layout.mines.bit_count())
    return play(lifecycle.start(player, board), *actions, layout=layout)


def stored(game):
    return Game.objects.values(*NONE).get(pk=game.pk)


def shown(game):
    result = result_of(reloaded(game))
    return {name: result[name] for name in NONE}


def as_a_release_left_it(game):
    Game.objects.filter(pk=game.pk).update(**NONE)
    return game


def slow_layout(seed=0):
    return Layout(grid_of(100, 100), cells_of(Random(seed).sample(range(1, 10_000), 3000)))


def lost_on(layout, player):
    return played(player, Action(Kind.REVEAL, first(layout.mines)), layout=layout)


def on_duty(duty, call, *arguments):
    with mock.patch.object(pacing.this_thread, "duty", duty):
        return call(*arguments)


def test_a_game_gets_them_as_it_ends(ada):
    game = played(ada, *CLICKS)
    assert stored(game) == NONE

    game = play(game, BLAST)

    assert stored(game) == shown(game) == OF_THE_LOSS
    assert game.clicks == game.opens + game.flags + game.chords


def test_a_restart_leaves_them_to_the_first_reader(ada):
    game = played(ada, *CLICKS)

    with mock.patch("ms_toollib.cal_zini", side_effect=AssertionError):
        lifecycle.successor(game, movelog.state_of(game), ada.pk, "new")

    assert stored(game) == NONE
    assert shown(game) == stored(game) == OF_THE_LOSS | {"opens": 2}


def test_a_game_that_was_never_dealt_has_only_its_clicks(ada):
    game = play(lifecycle.start(ada, difficulty.preset("easy")), Action(Kind.FLAG, 3))
    lifecycle.abandon(game.pk)

    assert shown(game) == NONE | {"opens": 0, "flags": 1, "chords": 0}
    assert DETAILS.find() == []


@pytest.mark.parametrize("form", ["rows", "packed", "half packed away", "a packed start"])
def test_a_stored_game_shows_them_whatever_form_its_log_has(ada, form):
    game = played(ada, *CLICKS)
    if form == "a packed start":
        movelog.pack_away(game)
    game = as_a_release_left_it(play(game, BLAST))
    rows = list(Move.objects.filter(position__gte=4))
    if form in ("packed", "half packed away"):
        movelog.pack_away(game)
    if form == "half packed away":
        Move.objects.bulk_create(rows)

    assert shown(game) == stored(game) == OF_THE_LOSS
    assert reloaded(game).revision == game.revision


def test_a_log_that_lacks_moves_gives_no_false_count(ada):
    game = as_a_release_left_it(played(ada, *CLICKS, BLAST))
    Move.objects.filter(position=2).delete()

    assert shown(game) == OF_THE_LOSS | {"opens": None, "flags": None, "chords": None}


def test_the_sweep_fills_in_those_that_nobody_opens(ada):
    games = [as_a_release_left_it(played(ada, *CLICKS, BLAST)) for _ in range(3)]
    started(ada)

    assert sorted(DETAILS.find()) == [game.pk for game in games]
    DETAILS.clear_batch(DETAILS.find())

    assert [stored(game) for game in games] == [OF_THE_LOSS] * 3
    assert DETAILS.find() == []


def test_the_counts_of_a_file_are_never_replaced(ada):
    board, counts = difficulty.custom(5, 5, 6), {"opens": 70, "flags": 20, "chords": 10}
    game = lifecycle.create(board, [ada], mode=Mode.IMPORTED, layout=LAYOUT.to_bytes())
    before, actions = game.initial_state(), [*CLICKS, BLAST]
    after = rules.fold(before, actions)
    fields = movelog.changed_fields(game, before, after, 0) | counts | {"clicks": 100, "zini": None}
    log = packing.pack(movelog.LoggedMove("", action) for action in actions)
    movelog.begin_with(game, log, len(actions), after, fields)

    DETAILS.clear_batch(DETAILS.find())

    assert shown(game) == stored(game) == OF_THE_LOSS | counts


def test_a_reader_has_its_answer_though_nothing_can_be_stored(ada):
    game = as_a_release_left_it(played(ada, *CLICKS, BLAST))

    with mock.patch.object(details, "update_each", side_effect=OperationalError("disk is full")):
        assert shown(game) == OF_THE_LOSS
    assert stored(game) == NONE


def test_a_sealed_layout_withholds_its_figures_but_not_the_clicks(ada):
    sealed, unsealed = (on_shared_layout(ada, "race", sealed=each) for each in (True, False))

    assert shown(sealed) == NONE | {"opens": 1, "flags": 0, "chords": 0}
    assert None not in shown(unsealed).values()


def test_racers_who_run_out_of_time_share_one_measuring(ada):
    shared, board = on_shared_layout(ada, "race").shared_layout, difficulty.preset("beginner")
    racers = [lifecycle.create(board, [ada], mode="race", shared_layout=shared) for _ in range(5)]
    measuring._measure_here.cache_clear()

    with mock.patch("ms_toollib.cal_zini", return_value=7) as cal_zini:
        endings = [lifecycle.giving_up(game, game.initial_state()) for game in racers]
        lifecycle.commit_endings(racers, endings)

    assert cal_zini.call_count == 1
    assert {(stored(game)["zini"], stored(game)["opens"]) for game in racers} == {(7, None)}
    assert shown(racers[0])["opens"] == 0


def test_a_slow_layout_is_measured_in_another_process_and_only_once(ada):
    layout = slow_layout()
    expected = measures.measure(layout)._asdict() | {"opens": 1, "flags": 0, "chords": 0}

    with (
        mock.patch("ms_toollib.cal_zini", side_effect=AssertionError),
        mock.patch("subprocess.run", wraps=subprocess.run) as run,
    ):
        games = [lost_on(layout, ada) for _ in range(3)]
        assert run.call_count == 0
        assert [shown(game) for game in games] == [expected] * 3

    assert run.call_count == 1


def test_if_that_process_fails_the_next_reader_tries_again(ada):
    game = lost_on(slow_layout(), ada)

    with mock.patch("subprocess.run", side_effect=subprocess.CalledProcessError(-6, "python")):
        assert shown(game)["zini"] is None
    assert shown(game)["zini"] > 0


def test_slow_layouts_hold_neither_the_writer_nor_most_of_the_sockets_threads():
    waiting, finished = threading.Barrier(3), threading.Event()

    def slowly(layout):
        waiting.wait(10)
        finished.wait(10)

    def as_a_socket():
        pacing.take_duty(pacing.Duty.SOCKETS)
        measuring.patiently(slow_layout())

    with mock.patch.object(measuring, "_in_turn", side_effect=slowly) as in_turn:
        threads = [threading.Thread(target=as_a_socket) for _ in range(2)]
        for thread in threads:
            thread.start()
        waiting.wait(10)
        for duty in pacing.Duty.SOCKETS, pacing.Duty.MOVES:
            assert on_duty(duty, measuring.patiently, slow_layout()) is None
            assert on_duty(duty, measuring.patiently, LAYOUT) == (5, 1, 3)
        finished.set()
        for thread in threads:
            thread.join()

    assert in_turn.call_count == 2

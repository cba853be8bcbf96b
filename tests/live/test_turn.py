"""A turn by itself: no server, no database, and a clock that stands still."""

from datetime import UTC, datetime

import pytest

from games.core import movelog
from games.engine.layout import Layout
from games.engine.state import Kind, Status
from games.live.turn import Request, Turn
from games.models import Game
from tests.support.stand_ins import Ear, StillClock

LAYOUT = Layout.from_lines(["*....", ".....", "..*..", ".....", "....*"])
MINE, NUMBER, OTHER_NUMBER = 0, 1, 5
NOON = datetime(2030, 1, 1, 12, tzinfo=UTC)
NOON_MS = int(NOON.timestamp() * 1000)


def turn(*, applied=(), now_ms=NOON_MS, **fields):
    fields = {"layout": LAYOUT.to_bytes(), **fields}
    game = Game(difficulty="custom", rows=5, cols=5, mines=3, **fields)
    return Turn(game, applied, game.initial_state(), 0, clock=StillClock(now_ms))


def move(move_id, kind, cell=None, *, at_ms=0, prepared=None):
    return Request(Ear(), move_id, 0, Kind(kind), cell, None, NOON_MS + at_ms, prepared)


def answers(played):
    return [s.answer.get("code", s.answer["type"]) if s.answer else "diff" for s in played.steps]


def test_the_clock_starts_once_the_deal_is_ready_not_when_the_click_arrived():
    played = turn(layout=None, now_ms=NOON_MS + 700)

    played.take([move("a", "reveal", NUMBER, prepared=LAYOUT), move("b", "flag", MINE, at_ms=1000)])

    assert played.clock_zero_ms == NOON_MS + 700
    assert [logged.action.elapsed_ms for logged in played.moves.values()] == [0, 300]


def test_a_pause_is_not_the_players_time():
    played = turn()

    played.take(
        [
            move("a", "reveal", NUMBER),
            move("b", "pause", at_ms=2000),
            move("c", "resume", at_ms=60_000),
            move("d", "reveal", OTHER_NUMBER, at_ms=60_500),
        ]
    )

    assert played.state.elapsed_ms == 2500


def test_it_stops_before_a_click_that_needs_a_deal():
    played = turn(layout=None)
    played.take([move("a", "reveal", NUMBER), move("b", "flag", MINE)])
    assert (played.steps, played.state.status) == ([], Status.READY)


def test_it_stops_at_whatever_is_not_a_move():
    played = turn()
    played.take([move("a", "reveal", NUMBER), "a job", move("b", "flag", MINE)])
    assert answers(played) == ["diff"]


def test_a_resent_move_is_acknowledged_and_not_played():
    played = turn(applied={(0, "old")})

    played.take(
        [move("a", "reveal", NUMBER), move("old", "reveal", MINE), move("a", "reveal", MINE)]
    )

    assert answers(played) == ["diff", "ack", "ack"]
    assert (list(played.moves), played.state.status) == ([(0, "a")], Status.PLAYING)


def test_a_click_that_changes_nothing_is_logged_but_shown_to_nobody_else():
    played = turn()
    played.take([move("a", "reveal", NUMBER), move("b", "reveal", NUMBER)])
    assert (answers(played), len(played.moves)) == (["diff", "ack"], 2)


@pytest.mark.parametrize(
    ("bound", "at_ms", "answer"),
    [
        ("opens_at", -1, "not_started"),
        ("opens_at", 0, "diff"),
        ("closes_at", 0, "diff"),
        ("closes_at", 1, "game_over"),
    ],
)
def test_a_move_is_in_time_by_when_it_arrived(bound, at_ms, answer):
    played = turn(now_ms=NOON_MS + 5000, **{bound: NOON})
    played.take([move("a", "reveal", NUMBER, at_ms=at_ms)])
    assert answers(played) == [answer]


def test_the_log_takes_its_last_move_and_no_more():
    played = turn(length=movelog.MAX_MOVES - 1)
    played.take([move("a", "reveal", NUMBER), move("b", "flag", MINE)])
    assert answers(played) == ["diff", "too_many_moves"]

"""The storm's audit passes a sound series, and fails each kind of bad one."""

from datetime import UTC, datetime
from types import SimpleNamespace

import pytest

from tests.cluster.series_audit import Result, Round, Stored, complaints


def at(second):
    return datetime.fromtimestamp(second, UTC)


FIRST, SECOND = Round(1, at(0), at(10), False), Round(2, at(15), at(25), False)
RESULTS = [
    Result(1, "ada", "ada1", "won", 1),
    Result(1, "bob", "bob1", "won", 2),
    # A tie beats nobody.
    Result(2, "ada", "ada2", "lost", 1),
    Result(2, "bob", "bob2", "lost", 1),
]
SOUND = Stored([FIRST, SECOND], RESULTS, strays=0)
RACERS = [
    SimpleNamespace(username=name, told={1: {f"{name}1"}, 2: {f"{name}2"}})
    for name in ("ada", "bob")
]
ADA, BOB = {"player": "ada", "points": 2}, {"player": "bob", "points": 1}
EVENT = {"status": "finished", "rounds_counted": 2, "break_s": 5, "standings": [ADA, BOB]}


def with_last(**changes):
    return [*RESULTS[:-1], RESULTS[-1]._replace(**changes)]


def test_a_series_with_a_tie_is_sound():
    assert list(complaints(SOUND, EVENT, RACERS, planned=2)) == []


@pytest.mark.parametrize(
    ("damage", "complaint"),
    [
        ({"rounds": [FIRST, SECOND, Round(3, at(30), at(40), False)]}, "started twice"),
        ({"strays": 2}, "started twice"),
        ({"rounds": [FIRST]}, "was skipped"),
        ({"rounds": [FIRST, SECOND._replace(number=3)]}, "round 3 follows round 1"),
        ({"rounds": [FIRST, SECOND._replace(created_at=at(14))]}, "before the break had ended"),
        ({"rounds": [FIRST, SECOND._replace(is_void=True)]}, "1 stored that count"),
        ({"rounds": [FIRST, SECOND._replace(closed_at=None)]}, "1 stored that count"),
        ({"results": [*RESULTS, RESULTS[0]._replace(game="more")]}, "2 games in round 1"),
        ({"results": RESULTS[:-1]}, "0 games in round 2"),
        ({"results": with_last(game="another")}, "not told of their game in round 2"),
        ({"results": with_last(status="abandoned")}, "left a racer unfinished"),
        ({"results": with_last(place=2)}, "the places make {'ada': 3, 'bob': 1}"),
    ],
)
def test_damage_to_what_is_stored_is_complained_of(damage, complaint):
    found = list(complaints(SOUND._replace(**damage), EVENT, RACERS, planned=2))

    assert any(complaint in each for each in found), found


@pytest.mark.parametrize(
    ("damage", "complaint"),
    [
        ({"status": "cancelled"}, "is cancelled"),
        ({"rounds_counted": 3}, "with 3 counted"),
        ({"standings": [ADA, {**BOB, "points": 2}]}, "the places make"),
        ({"standings": [ADA]}, "the places make"),
    ],
)
def test_a_wrong_result_is_complained_of(damage, complaint):
    found = list(complaints(SOUND, EVENT | damage, RACERS, planned=2))

    assert any(complaint in each for each in found), found

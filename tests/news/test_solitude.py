import pytest

from games.news import delivery, solitude
from games.news.events import EVERYTHING, GameChanged, Joined, Key, MovesMade

MOVE = MovesMade(7, 0, [])


@pytest.fixture(autouse=True)
def sent(monkeypatch):
    monkeypatch.setattr(solitude, "_game_ids", set())
    monkeypatch.setattr(delivery, "_courier", (events := []).extend)
    return events


def find_alone(*keys):
    with solitude.finding() as alone:
        alone.update(keys)


def test_only_the_moves_of_a_game_that_is_followed_nowhere_else_are_spared():
    find_alone(Key("game", 7), Key("room", 8))

    others = [GameChanged(7), MovesMade(8, 0, [])]
    assert solitude.worth_offering([MOVE, *others]) == others


def test_a_newcomer_gets_the_moves_and_is_told_once_to_catch_up(sent):
    find_alone(Key("game", 7))

    solitude.hear_of_joining(Joined("game", 7))
    solitude.hear_of_joining(Joined("game", 7))

    assert (solitude.worth_offering([MOVE]), sent) == ([MOVE], [GameChanged(7)])


def test_an_answer_that_a_newcomer_has_overtaken_is_not_remembered():
    with solitude.finding() as alone:
        solitude.hear_of_joining(Joined("game", 7))
        alone.add(Key("game", 7))

    assert solitude.worth_offering([MOVE]) == [MOVE]


def test_a_program_that_follows_everything_gets_every_games_moves(sent):
    find_alone(Key("game", 7))

    solitude.announce([EVERYTHING, Key("player", 1)])
    [joined] = sent
    solitude.hear_of_joining(joined)

    assert (joined.key.kind, solitude.worth_offering([MOVE])) == ("site", [MOVE])

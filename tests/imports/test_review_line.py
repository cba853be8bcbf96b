"""Imports are reviewed when no game that was played here is waiting."""

import asyncio

import pytest

from games.imports import reviews, storing
from games.imports.models import Import
from games.models import Game
from games.replays import backlog
from games.runtime import background
from tests.support.games import account, lost
from tests.support.replay_files import LOSS, made

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def reviewed(monkeypatch):
    """The ids of the games that the line has taken, in order."""
    taken = []

    async def findings(claim):
        taken.append(claim.game.pk)
        return backlog.FAILED

    monkeypatch.setattr(reviews, "findings", findings)
    monkeypatch.setattr(reviews, "_asked_for", set())
    return taken


def three_imports():
    ada = account("ada")
    files = (made("evf", moves=LOSS, player=name) for name in "abc")
    return ada, [storing.add(ada, "loss", data).game.pk for data in files]


async def test_not_even_one_that_is_being_looked_at_goes_before_a_played_game(reviewed):
    ada, (first, second, third) = await background.database(three_imports)
    played = await background.database(lost, ada, 1000)
    reviews._asked_for.add(first)

    assert await reviews.line.step() is True
    assert reviewed == []

    await background.database(backlog.settle, played, backlog.FAILED)
    async with asyncio.timeout(60):
        while await reviews.line.step():
            pass

    assert reviewed == [first, third, second]
    assert not await background.database(Import.objects.exclude(review_due_at=None).exists)


def test_they_are_no_part_of_the_played_games_line():
    three_imports()

    assert backlog.oldest() is None
    assert not Game.objects.exclude(review_due_at=None).exists()

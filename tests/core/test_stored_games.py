"""A stored game means what it meant when it was played, whatever the code has become."""

import pytest

from games.engine import difficulty
from games.leaderboards import ranking
from games.models import Game, modes
from tests.support import games
from tests.support.steps import client_of

pytestmark = pytest.mark.django_db


@pytest.fixture
def ada():
    return games.account("ada")


def test_a_mode_that_ranking_has_not_heard_of_is_unranked(ada, monkeypatch):
    monkeypatch.delitem(modes.TRAITS, "retry")

    game = games.won(ada, 9000, mode="retry")

    assert ranking.why_unranked(game) == "Only solo games are ranked."
    assert not ada.bests.exists()


def test_a_game_of_later_rules_is_refused_and_keeps_nobody_from_playing(ada):
    game = games.started(ada)
    Game.objects.update(rules_version=99)
    client = client_of(ada)

    refused = client.get(f"/api/games/{game.code}")

    assert (refused.status_code, refused.json()["code"]) == (409, "unknown_rules")
    assert client.get("/").status_code == 200


def test_a_win_on_a_presets_former_size_does_not_rank(ada, monkeypatch):
    game = games.started(ada)
    larger = difficulty.preset("beginner")._replace(rows=10, cols=12, mines=15)
    monkeypatch.setitem(difficulty.PRESETS, "beginner", larger)

    assert "size" in ranking.why_unranked(games.win(game, 9000))
    assert not ada.bests.exists()


def test_a_game_keeps_its_size_when_its_preset_changes(ada, monkeypatch):
    url = f"/api/games/{games.lost(ada, 1000).code}/replay"
    before = client_of(ada).get(url).json()
    larger = difficulty.preset("beginner")._replace(rows=10, cols=12, mines=15)

    monkeypatch.setitem(difficulty.PRESETS, "beginner", larger)

    assert client_of(ada).get(url).json() == before

"""Which of a player's wins they keep pace with."""

import pytest
from django.test import Client

from games.leaderboards import ranking
from games.models import Game
from tests.ghosts.racing import cleared, click, ghost_of, played
from tests.support.games import started, win, won
from tests.support.ghosts import OPENING
from tests.support.steps import as_guest, client_of


def best_for(client, game):
    ghost = client.get(f"/api/games/{game.code}/pace").json()["ghost"]
    return ghost and ghost["game"]


@pytest.mark.parametrize("is_guest", [False, True], ids=["an account", "a guest"])
def test_it_is_the_fastest_fair_win_on_that_kind_of_board(ada, bob, is_guest):
    client = Client() if is_guest else client_of(ada)
    player = as_guest(client) if is_guest else ada
    fresh = started(player, "intermediate")
    assert best_for(client, fresh) is None

    won(player, 50_000, "intermediate")
    best = won(player, 40_000, "intermediate")
    won(bob, 9000, "intermediate")
    won(player, 9000, "expert")
    for unlike in {"no_guess": True}, {"mode": "retry"}, {"mode": "imported"}:
        won(player, 9000, "intermediate", **unlike)
    ranking.set_standing([won(player, 8000, "intermediate")], "held")

    assert best_for(client, fresh) == best.code


def test_a_custom_board_has_one_too_without_paused_or_helped_wins_or_races(ada):
    best = ghost_of(ada, 20_000, visibility="private")
    for excuse in "was_paused", "hinted":
        Game.objects.filter(pk=ghost_of(ada, 9000).pk).update(**{excuse: True})
    cleared(ada, best, 9000)

    assert best_for(client_of(ada), played(ada, click("reveal", OPENING))) == best.code


def test_a_spectator_is_never_given_the_players_best(ada, bob):
    game = started(ada, "intermediate")
    won(ada, 40_000, "intermediate", visibility="private")

    assert best_for(client_of(bob), game) is None and best_for(Client(), game) is None


def test_a_game_that_kept_pace_still_ranks(ada):
    won(ada, 40_000, "intermediate")
    game = started(ada, "intermediate")
    assert best_for(client_of(ada), game)

    assert ranking.result_of(win(game, 30_000))["personal_best"]
    assert best_for(client_of(ada), game) == game.code

"""Which ghost somebody is offered, and what finding it costs."""

import pytest
from django.test import Client
from django.utils import timezone

from games.ghosts import notices, pace, races, suggestions
from games.ghosts.models import GhostRace
from games.leaderboards import ranking
from games.models import Best, Game
from games.players.models import Block, Player
from tests.rooms.test_cost import steps_of
from tests.support.games import account
from tests.support.steps import as_guest, client_of, stored_games

pytestmark = pytest.mark.django_db


def win_of(player, seconds, **fields):
    player = account(player) if isinstance(player, str) else player
    [game] = stored_games(player, time_ms=seconds * 1000, **fields)
    ranking.record(game)
    return game


def offered(viewer, **query):
    ghost = client_of(viewer).get("/api/ghosts/suggestion", query).json()["ghost"]
    return ghost and ghost["name"]


INTERMEDIATE = {"difficulty": "intermediate", "rows": 16, "cols": 16, "mines": 40}


def test_it_is_the_nearest_to_ones_usual_time_not_to_ones_best(ada):
    for seconds in 9, 20, 22:
        win_of(ada, seconds)
    for name, seconds in ("quick", 9), ("near", 23), ("slow", 70):
        win_of(name, seconds)

    assert offered(ada) == "near"


def test_somebody_with_no_win_gets_a_gentle_one_on_beginner(ada):
    win_of("quick", 9)
    win_of("slow", 70)
    win_of("other", 240, **INTERMEDIATE)

    assert offered(ada) == offered(None) == offered(ada, difficulty="intermediate") == "slow"


def test_a_private_collection_hides_no_ghost_and_an_imported_one_says_so(ada, bob, monkeypatch):
    monkeypatch.setattr(suggestions, "NEWEST_ROWS", 3)
    win_of(ada, 20, mode="imported")
    for _ in range(4):
        win_of(bob, 60, mode="imported", visibility="private")

    ghost = Client().get("/api/ghosts/suggestion").json()["ghost"]

    assert (ghost["name"], ghost["is_imported"]) == ("ada", True)


def test_the_board_is_the_one_asked_for_or_else_the_last_won(ada):
    win_of(ada, 100, **INTERMEDIATE)
    win_of(ada, 20)
    win_of("small", 20)
    win_of("large", 100, **INTERMEDIATE)

    assert (offered(ada), offered(ada, difficulty="intermediate")) == ("small", "large")
    assert Client().get("/api/ghosts/suggestion?difficulty=nope").json()["code"] == "bad_board"


def test_there_is_none_rather_than_one_that_is_unfit(ada, bob):
    win_of(ada, 20)
    win_of(bob, 20)
    Block.objects.create(blocker=bob, blocked=ada)
    win_of("private", 20, visibility="private")
    win_of("friends", 20, visibility="friends")
    win_of("held", 20, standing="held")
    win_of("disqualified", 20, standing="disqualified")
    win_of("paused", 20, was_paused=True)
    win_of("daily", 20, mode="daily")
    win_of("loser", 20, status="lost")
    win_of("lucky", 20, bbbv=1)
    win_of(account("banned", is_active=False), 20)

    assert offered(ada) is None


def test_a_site_with_only_a_guests_win_offers_that(ada):
    guest = as_guest(Client())
    win_of(guest, 20)

    assert offered(ada) == guest.name


def test_one_that_has_just_been_raced_gives_way_to_another(ada):
    raced = win_of("near", 60)
    win_of("far", 10)
    [game] = stored_games(ada, mode="ghost")
    GhostRace.objects.create(game=game, source=raced, rival=raced.owner)

    assert offered(ada) == "far"


def test_no_cost_grows_with_the_site_or_the_players_history(ada):
    def grow(first, last):
        names = [f"player{number}" for number in range(first, last)]
        players = Player.objects.bulk_create(Player(username=n, folded_name=n) for n in names)
        table = {"difficulty": "beginner", "no_guess": False, "flagless": False, "period": "all"}
        for number, player in enumerate(players, first):
            time_ms = 10_000 + number * 7919 % 20_000
            [game] = stored_games(player, time_ms=time_ms)
            Best.objects.create(
                **table, player=player, game=game, time_ms=time_ms, won_at=timezone.now()
            )
        stored_games(ada, last - first, time_ms=20_000)

    def costs():
        assert suggestions.near(ada)
        return [
            steps_of(lambda: suggestions.near(ada)),
            steps_of(lambda: pace.best_like(game, ada)),
            steps_of(lambda: races.under_way(ada, game)),
            steps_of(notices.popping_up),
            steps_of(lambda: notices.lines_for(ada)),
        ]

    game = Game.objects.get(pk=win_of(ada, 20).pk)
    grow(0, 300)
    usual = costs()
    grow(300, 3000)

    assert [large < 1.25 * small for small, large in zip(usual, costs(), strict=True)] == [True] * 5

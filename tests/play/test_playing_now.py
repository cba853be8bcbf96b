"""Which game the home page opens, and the way back to the others."""

from datetime import timedelta

import pytest
from django.utils import timezone

from games.accounts import friends_playing
from games.engine.state import Action, Kind
from games.models import Game
from tests.support.games import lost, play, started
from tests.support.steps import befriend, client_of

pytestmark = pytest.mark.django_db


def opened_by(player):
    return client_of(player).get("/").context["boot"]["game"]["id"]


def test_the_home_page_opens_the_game_last_moved_in(ada):
    older, _ = started(ada, "expert"), started(ada)

    play(older, Action(Kind.FLAG, 479, 100))

    assert opened_by(ada) == older.code


def test_a_running_game_stays_within_reach_of_a_retry(ada):
    old, running = lost(ada, 1000), started(ada, "expert")
    client = client_of(ada)

    retry = client.post(f"/api/games/{old.code}/retry", {"move": 1}, "application/json").json()

    assert f'href="{running.get_absolute_url()}"' in client.get(retry["url"]).text


def test_nobody_else_is_shown_a_players_unfinished_games(ada, bob):
    hidden, public = started(ada, visibility="private"), started(ada)

    assert hidden.code not in client_of(bob).get(public.get_absolute_url()).text


def test_a_friend_who_has_stopped_moving_is_not_playing(ada, bob):
    befriend(ada, bob)
    game = started(bob)
    assert friends_playing.friends_of(ada)[0].game == game

    Game.objects.update(last_move_at=timezone.now() - timedelta(minutes=4))

    assert friends_playing.friends_of(ada)[0].game is None

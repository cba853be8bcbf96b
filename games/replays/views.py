from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path
from django.views.decorators.cache import never_cache

from games.core import activity
from games.players.identity import player_of
from games.replays import backlog, long_games, playback


@never_cache
def replay(request: HttpRequest, code: str) -> HttpResponse:
    game = playback.replayable_game(request, code)
    backlog.hurry(game)
    room = activity.room_playing(game, player_of(request))
    context = {
        "room": room,
        "game": game,
        "names": game.player_names,
        "timeline": None if long_games.is_long(game) else playback.timeline(game),
    }
    return render(request, "rooms/game_replay.html" if room else "replay.html", context)


urlpatterns = [path("games/<str:code>/replay/", replay, name="replay")]

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path
from django.views.decorators.cache import never_cache

from games.players.identity import player_of
from games.review import backlog, replays
from games.rooms import lookup


@never_cache
def replay(request: HttpRequest, code: str) -> HttpResponse:
    game = replays.replayable_game(request, code)
    backlog.hurry(game)
    room = lookup.room_playing(game, player_of(request))
    context = {
        "room": room,
        "game": game,
        "names": game.player_names,
        "timeline": replays.timeline(game),
    }
    return render(request, "rooms/game_replay.html" if room else "replay.html", context)


urlpatterns = [path("games/<str:code>/replay/", replay, name="replay")]

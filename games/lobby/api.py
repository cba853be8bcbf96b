from django.http import HttpRequest
from ninja import Router

from games.lobby.poller import poller
from games.lobby.shapes import Lobby
from games.players.identity import player_of
from games.runtime import background

router = Router(tags=["lobby"])


@router.get("/lobby")
def get_lobby(request: HttpRequest) -> Lobby:
    return background.wait_for(poller.glance, player_of(request))

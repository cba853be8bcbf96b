from django.http import HttpRequest
from ninja import Router, Status

from games import access
from games.core import wire
from games.core.shapes import GameLink
from games.engine.difficulty import preset
from games.ghosts import notices, pace, races, shapes, sources, suggestions
from games.models import Game
from games.players import quotas
from games.players.identity import account_of, ensure_player, player_of
from games.players.models import Player
from games.runtime.callers import caller_of

router = Router(tags=["ghosts"])


@router.get("/games/{code}/ghost")
def get_ghost(request: HttpRequest, code: str) -> shapes.Ghost:
    return sources.ghost(sources.raceable_game(_reader(request), code), caller_of(request))


@router.post("/games/{code}/ghost", response={200: GameLink, 201: GameLink})
def race_ghost(request: HttpRequest, code: str) -> Status[GameLink]:
    source = sources.raceable_game(_reader(request), code)
    game, is_new = races.start(ensure_player(request), source, caller_of(request))
    return Status(201 if is_new else 200, wire.link(game))


@router.get("/games/{code}/pace")
def get_pace(request: HttpRequest, code: str) -> shapes.MaybeGhost:
    """What to measure a game against: the ghost that it races, or else the asker's own best."""
    viewer = _reader(request)
    game, _ = access.visible_game(viewer, code)
    rival: Game | None = None
    if game.traits.races_a_ghost:
        rival = sources.source_of(game, viewer)
    elif viewer:
        rival = pace.best_like(game, viewer)
    return {"ghost": sources.ghost(rival, caller_of(request)) if rival else None}


@router.get("/ghosts/suggestion")
def suggest_ghost(request: HttpRequest, difficulty: str | None = None) -> shapes.SuggestedGhost:
    key = None if difficulty is None else preset(difficulty).key
    game = suggestions.near(_reader(request), key)
    return {"ghost": sources.link(game) if game else None}


@router.delete("/ghosts/notices/{notice_id}", response={204: None})
def dismiss_notice(request: HttpRequest, notice_id: int) -> Status[None]:
    notices.dismiss(account_of(request), notice_id)
    return Status(204, None)


def _reader(request: HttpRequest) -> Player | None:
    """Whoever asks. It counts as a request for a replay does."""
    viewer = player_of(request)
    quotas.check_analysis(request, viewer)
    return viewer

from django.http import HttpRequest
from ninja import Router, Schema, Status
from pydantic import StrictInt

from games.core import wire
from games.core.shapes import GameLink, Replay
from games.leaderboards import ranking
from games.players.identity import ensure_player
from games.replays import backlog, odds, playback, retries
from games.replays.shapes import GameResult, Probabilities, Timeline
from games.runtime import background

router = Router(tags=["analysis"])


class Moment(Schema):
    move: StrictInt


@router.get("/games/{code}/replay")
def get_replay(request: HttpRequest, code: str) -> Replay:
    game = playback.replayable_game(request, code)
    return wire.replay(game, playback.without_the_overtaken(game))


@router.get("/games/{code}/timeline")
def get_timeline(request: HttpRequest, code: str) -> Timeline:
    return playback.timeline(playback.replayable_game(request, code))


@router.get("/games/{code}/result")
def get_result(request: HttpRequest, code: str) -> GameResult:
    game = playback.replayable_game(request, code)
    backlog.hurry(game)
    return {"result": ranking.result_of(game)}


@router.get("/games/{code}/probabilities")
def get_probabilities(request: HttpRequest, code: str, move: int) -> Probabilities:
    game = playback.replayable_game(request, code)
    actions = playback.actions_of(game)
    playback.check_move(move, actions)
    risks = background.wait_for(odds.after, game.initial_state(), actions[:move])
    return {"move": move, "probabilities": risks}


@router.post("/games/{code}/retry", response={201: GameLink})
def retry(request: HttpRequest, code: str, moment: Moment) -> Status[GameLink]:
    source = playback.replayable_game(request, code)
    return Status(201, wire.link(retries.copy(source, moment.move, ensure_player(request))))

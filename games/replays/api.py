from django.http import HttpRequest, HttpResponseBase
from ninja import Router, Schema, Status
from pydantic import StrictInt

from games.core import wire
from games.core.shapes import GameLink, Replay
from games.leaderboards import ranking
from games.players.identity import ensure_player
from games.replays import (
    answers,
    backlog,
    explanations,
    frames,
    jobs,
    long_games,
    odds,
    playback,
    retries,
)
from games.replays.shapes import GameResult, Probabilities, Timeline
from games.runtime import background
from games.runtime.callers import caller_of
from games.solver.shapes import Explanation

router = Router(tags=["analysis"])


class Moment(Schema):
    move: StrictInt | None = None
    """By default the last."""


@router.get("/games/{code}/replay")
def get_replay(request: HttpRequest, code: str) -> Replay | HttpResponseBase:
    game = playback.replayable_game(request, code)
    usernames = {seat.number: seat.username for seat in game.roster}
    return answers.answer(request, game, frames.replay, wire.replay(game, []), usernames)


@router.get("/games/{code}/timeline")
def get_timeline(request: HttpRequest, code: str) -> Timeline | HttpResponseBase:
    game = playback.replayable_game(request, code)
    return answers.answer(request, game, frames.timeline, playback.timeline_head(game))


@router.get("/games/{code}/result")
def get_result(request: HttpRequest, code: str) -> GameResult:
    game = playback.replayable_game(request, code)
    backlog.hurry(game)
    return {"result": ranking.result_of(game)}


@router.get("/games/{code}/probabilities")
def get_probabilities(request: HttpRequest, code: str, move: int) -> Probabilities:
    game = playback.replayable_game(request, code)
    playback.check_move(move, playback.moves_of(game))
    caller = caller_of(request)
    position = long_games.work_out(caller, game, jobs.position_after, move)
    return {"move": move, "probabilities": background.wait_for(odds.after, position, [], caller)}


@router.get("/games/{code}/explanation")
def get_explanation(request: HttpRequest, code: str) -> Explanation:
    return explanations.of_the_loss(playback.replayable_game(request, code), caller_of(request))


@router.post("/games/{code}/retry", response={201: GameLink})
def retry(request: HttpRequest, code: str, moment: Moment) -> Status[GameLink]:
    source = playback.replayable_game(request, code)
    player = ensure_player(request)
    move = len(playback.moves_of(source)) if moment.move is None else moment.move
    return Status(201, wire.link(retries.copy(source, move, player, caller_of(request))))

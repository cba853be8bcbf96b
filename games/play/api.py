from django.http import HttpRequest
from ninja import Router, Schema, Status
from pydantic import StrictBool

from games import access
from games.core import lifecycle, privacy, shapes, wire
from games.core.schemas import BoardChoice
from games.ghosts import races
from games.live.snapshots import snapshot_for
from games.models import Game
from games.models.modes import modes_with
from games.play.shapes import LiveGame
from games.players.identity import ensure_player, player_of
from games.players.models import Player, Visibility

router = Router(tags=["games"])


class NewGame(BoardChoice):
    visibility: Visibility | None = None
    replaces: str | None = None
    no_wider: StrictBool = False


class Audience(Schema):
    visibility: Visibility


class GameAudience(Audience):
    this_game_only: StrictBool = False


class Choice(Audience):
    game: str | None = None


@router.post("/games", response={201: shapes.GameLink})
def create_game(request: HttpRequest, new: NewGame) -> Status[shapes.GameLink]:
    board = new.board()
    player = ensure_player(request)
    replaced = _solo_game(player, new.replaces)
    game = lifecycle.start(
        player,
        board,
        replaces=replaced,
        follows=replaced if new.no_wider else None,
        no_guess=new.no_guess,
        visibility=new.visibility,
    )
    return Status(201, wire.link(game))


@router.get("/games/{code}")
def get_game(request: HttpRequest, code: str) -> shapes.Snapshot:
    viewer = player_of(request)
    return snapshot_for(viewer, access.visible_game(viewer, code)[0])


@router.patch("/games/{code}")
def change_visibility(request: HttpRequest, code: str, audience: GameAudience) -> Audience:
    viewer = player_of(request)
    game, _ = access.visible_game(viewer, code)
    privacy.show(game, viewer, audience.visibility, lasting=not audience.this_game_only)
    races.follow_audience(game, audience.visibility)
    return Audience(visibility=audience.visibility)


@router.get("/visibility")
def get_choice(request: HttpRequest) -> Audience:
    player = player_of(request) or Player()
    return Audience(visibility=Visibility(player.default_visibility))


@router.put("/visibility")
def set_choice(request: HttpRequest, choice: Choice) -> Audience:
    player = ensure_player(request)
    privacy.choose(player, choice.visibility, beside=_solo_game(player, choice.game))
    return Audience(visibility=choice.visibility)


@router.get("/players/{name}/live")
def get_live_game(request: HttpRequest, name: str) -> LiveGame:
    game = lifecycle.latest_visible_game(Player.objects.named(name), player_of(request))
    return {"game": wire.link(game) if game else None}


def _solo_game(player: Player, code: str | None) -> Game | None:
    is_code = code and code.isalnum()
    return (
        player.games.filter(code=code, mode__in=modes_with(restarts=True)).first()
        if is_code
        else None
    )

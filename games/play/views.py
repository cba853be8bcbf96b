"""The page with the board: playing, watching a game, and following a player."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path
from django.views.decorators.cache import never_cache
from django.views.generic import TemplateView

from games import access, clock
from games.common import links
from games.core import activity, lifecycle, movelog, wire
from games.engine.difficulty import PRESETS
from games.live.snapshots import snapshot_for
from games.models import Game
from games.play.shapes import PlayBoot, Preset
from games.players.identity import player_of
from games.players.models import Player

UNFINISHED_LISTED = 5
_PRESETS: list[Preset] = [
    {"key": key, "label": board.label, "rows": board.rows, "cols": board.cols, "mines": board.mines}
    for key, board in PRESETS.items()
]


@never_cache
def play(request: HttpRequest) -> HttpResponse:
    player = player_of(request)
    try:
        return _board_page(request, player, lifecycle.latest_solo_game(player) if player else None)
    except movelog.DamagedLog:  # Every "Play" link leads here, so it must offer a board.
        return _board_page(request, player, None)


@never_cache
def game(request: HttpRequest, code: str) -> HttpResponse:
    viewer = player_of(request)
    game, _ = access.visible_game(viewer, code)
    return _board_page(
        request,
        viewer,
        game,
        title=f"{game.board.label} game by {game.player_names}",
        description=f"Minesweeper on {game.rows}x{game.cols} cells with {game.mines} mines.",
    )


@never_cache
def follow(request: HttpRequest, name: str) -> HttpResponse:
    viewer, followed = player_of(request), Player.objects.named(name)
    return _board_page(
        request,
        viewer,
        lifecycle.latest_visible_game(followed, viewer),
        title=f"{followed.name}, live",
        description=f"Watch {followed.name} play Minesweeper, game after game.",
        follow=followed.username,
    )


def _board_page(
    request: HttpRequest,
    viewer: Player | None,
    game: Game | None,
    *,
    title: str = "",
    description: str = "",
    follow: str | None = None,
) -> HttpResponse:
    boot: PlayBoot = {
        "game": wire.link(game) if game else None,
        "snapshot": snapshot_for(viewer, game) if game else None,
        "follow": follow,
        "presets": _PRESETS,
        "now_ms": clock.now_ms(),
    }
    context = {
        "boot": boot,
        "page_title": title,
        "page_description": description,
        "origin": links.origin(request),
        "unfinished": _unfinished_beside(game, viewer) if viewer and not follow else [],
        "room": activity.room_playing(game, viewer) if game and not follow else None,
    }
    return render(request, "play.html", context)


def _unfinished_beside(game: Game | None, player: Player) -> list[Game]:
    others = activity.unfinished(player).exclude(pk__in=[game.pk] if game else [])
    return list(others[:UNFINISHED_LISTED])


urlpatterns = [
    path("", play, name="play"),
    path("games/<str:code>/", game, name="game"),
    path("players/<str:name>/live/", follow, name="follow"),
    path(
        "how-to-play/", TemplateView.as_view(template_name="how_to_play.html"), name="how-to-play"
    ),
]

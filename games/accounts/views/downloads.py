from io import BytesIO, StringIO

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.urls import path
from django.utils.http import content_disposition_header
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_GET

from games.accounts import export
from games.players import quotas
from games.players.identity import account_of
from games.players.models import Player

DOWNLOADS_PER_HOUR = 20


@require_GET
@login_required
@never_cache
def games_as_csv(request: HttpRequest) -> HttpResponse:
    player, file = _downloader(request), StringIO()
    export.write_games(player, file)
    content = file.getvalue().encode(export.GAMES_ENCODING)
    return _attachment(content, "text/csv; charset=utf-8", f"{player.username}-games.csv")


@require_GET
@login_required
@never_cache
def everything(request: HttpRequest) -> HttpResponse:
    player, file = _downloader(request), BytesIO()
    export.write_archive(player, file)
    return _attachment(file.getvalue(), "application/zip", f"{player.username}-minesweeper.zip")


def _downloader(request: HttpRequest) -> Player:
    player = account_of(request)
    quotas.check_hourly(str(player.pk), limit=DOWNLOADS_PER_HOUR, what="downloads")
    return player


def _attachment(content: bytes, content_type: str, filename: str) -> HttpResponse:
    disposition = content_disposition_header(as_attachment=True, filename=filename)
    return HttpResponse(content, content_type, headers={"Content-Disposition": disposition})


urlpatterns = [
    path("accounts/games.csv", games_as_csv, name="download-games"),
    path("accounts/data.zip", everything, name="download-data"),
]

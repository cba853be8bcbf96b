from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.imports import limits, reports
from games.players.identity import player_of


@require_safe
@never_cache
def imports(request: HttpRequest) -> HttpResponse:
    player = player_of(request)
    context = {
        "storage": reports.storage_of(player),
        "allowance": limits.allowance_of(player),
        "limits": limits,
    }
    return render(request, "imports/imports.html", context)


urlpatterns = [path("imports/", imports, name="imports")]

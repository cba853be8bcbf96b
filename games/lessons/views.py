from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.urls import path
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.lessons import catalogue
from games.lessons.shapes import LessonsBoot
from games.players.identity import player_of
from games.players.models import Player
from games.solver.shapes import Pattern

_TEMPLATE = "lessons/lessons.html"


@require_safe
@never_cache
def how_to_play(request: HttpRequest) -> HttpResponse:
    return render(request, _TEMPLATE, _context(player_of(request)))


def page_for_nobody() -> str:
    """What a browser keeps. Drawn without a request, it can hold no name, preference or token."""
    return render_to_string(_TEMPLATE, {**_context(None), "is_for_nobody": True})


def _context(player: Player | None) -> dict[str, Any]:
    boot: LessonsBoot = {
        "lessons": list(catalogue.lessons().values()),
        "finished": catalogue.finished_by(player),
        "with_puzzles": list(Pattern),
    }
    return {"boot": boot}


urlpatterns = [path("how-to-play/", how_to_play, name="how-to-play")]

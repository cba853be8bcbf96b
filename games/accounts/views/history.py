from typing import NamedTuple

from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import render
from django.urls import path
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from games.accounts.history.columns import BOARD, DATE, FIGURES, OUTCOME, TIME, Column
from games.accounts.history.forms import HistoryForm, Search
from games.accounts.history.listing import Listing
from games.models import Game
from games.players.identity import player_of
from games.players.models import Player


class Heading(NamedTuple):
    column: Column
    aria_sort: str
    next_order: str
    """The `order` that its link asks for."""
    is_optional: bool


@require_safe
@never_cache
def history(request: HttpRequest, name: str) -> HttpResponse:
    subject, viewer = Player.objects.named(name), player_of(request)
    form = HistoryForm(request.GET)
    context: dict[str, object] = {"subject": subject, "is_own": viewer == subject, "form": form}
    if not form.is_valid():
        return render(request, "profile/history.html", context, status=400)

    search = form.search()
    listing = Listing(subject, viewer, search)
    is_complete = listing.fill_in()
    after, before = request.GET.get("after", ""), request.GET.get("before", "")
    place = listing.place_of(after or before)
    page = listing.page(place, backwards=bool(place and not after))
    headings = [_heading(column, search) for column in (BOARD, OUTCOME, *FIGURES, DATE)]
    context |= {
        "search": search,
        "asked": _asked(form),
        "page": page,
        "count": listing.count() if search.is_narrowed else None,
        "is_complete": is_complete,
        "has_lost_its_place": (after or before) and not place,
        "headings": headings,
        "rows": [(game, _figures(game, search)) for game in page.games],
        "is_date_optional": _is_optional(DATE, search),
    }
    return render(request, "profile/history.html", context)


def _heading(column: Column, search: Search) -> Heading:
    is_optional = _is_optional(column, search)
    if column is not search.order:
        return Heading(column, "", "desc" if column.highest_first else "asc", is_optional)
    if search.is_descending:
        return Heading(column, "descending", "asc", is_optional)
    return Heading(column, "ascending", "desc", is_optional)


def _figures(game: Game, search: Search) -> list[tuple[str, bool]]:
    """But the time, which is the link to the replay."""
    others = (figure for figure in FIGURES if figure is not TIME)
    return [(figure.shown(game), _is_optional(figure, search)) for figure in others]


def _is_optional(column: Column, search: Search) -> bool:
    """A narrow screen has room only for the columns that were asked about."""
    return column not in (BOARD, OUTCOME, TIME, *search.columns)


def _asked(form: HistoryForm) -> QueryDict:
    """What links keep of the address. A form also sends its many empty fields."""
    asked = QueryDict(mutable=True)
    asked.update({field.name: field.data for field in form if field.data})
    return asked


urlpatterns = [path("players/<str:name>/games/", history, name="history")]

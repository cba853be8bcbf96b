"""What a room keeps: each event's page and CSV, its season's table, and its other rounds."""

from typing import Any

from django.core.paginator import Page, Paginator
from django.db.models import Count, Min, OuterRef, Q, Subquery, Sum
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path
from django.utils.http import content_disposition_header
from django.views.decorators.cache import never_cache

from games.models import Entry, Member, Placement, Room
from games.players.identity import player_of
from games.rooms import lookup, roles
from games.rooms.events import organising, sheet, summary

LINES_PER_PAGE = 50


@never_cache
def event_page(request: HttpRequest, code: str, number: int) -> HttpResponse:
    member = lookup.membership(code, player_of(request))
    event = organising.find(member.room, number)
    described, rounds = summary.described(event), sheet.rounds_shown(event)
    page = _page(request, described["standings"])
    context = {
        **_about(member),
        "event": event,
        "described": described,
        "page": page,
        "rounds": rounds,
        "rows": sheet.rows(rounds, list(page)),
        "played": [(each, summary.title_of(each)) for each in event.played.all()],
        "can_void": organising.can_void_in(event),
    }
    return render(request, "rooms/event.html", context)


@never_cache
def event_csv(request: HttpRequest, code: str, number: int) -> HttpResponse:
    event = organising.find(lookup.membership(code, player_of(request)).room, number)
    name = content_disposition_header(as_attachment=True, filename=f"event-{number}.csv")
    body = sheet.as_csv(event, summary.described(event)["standings"])
    return HttpResponse(body, "text/csv; charset=utf-8", headers={"Content-Disposition": name})


@never_cache
def season_table(request: HttpRequest, code: str) -> HttpResponse:
    member = lookup.membership(code, player_of(request))
    room = member.room
    season = Paginator(range(room.season), 1).get_page(request.GET.get("season", room.season))
    page = _page(request, _season_totals(room, season.number))
    players = summary.players_among([line["player"] for line in page], {})
    context = {
        **_about(member),
        "season": season,
        "page": page,
        "lines": [
            {**line, "place": place, "player": players.get(line["player"])}
            for place, line in enumerate(page, page.start_index())
        ],
    }
    return render(request, "rooms/season.html", context)


@never_cache
def events_page(request: HttpRequest, code: str) -> HttpResponse:
    member = lookup.membership(code, player_of(request))
    page = _page(request, member.room.events.reverse())
    firsts = Placement.objects.filter(event__in=list(page), place=1).select_related("player")
    winners = {first.event_id: first.player for first in firsts}
    lines = [(event, winners.get(event.pk)) for event in page]
    return render(request, "rooms/events.html", {**_about(member), "page": page, "lines": lines})


@never_cache
def rounds_page(request: HttpRequest, code: str) -> HttpResponse:
    member = lookup.membership(code, player_of(request))
    first_game = Entry.objects.filter(round=OuterRef("pk")).values("game__code")[:1]
    closed = member.room.rounds.filter(event=None, closed_at__isnull=False).reverse()
    page = _page(request, closed.annotate(game_code=Subquery(first_game)))
    return render(request, "rooms/rounds.html", {**_about(member), "page": page})


def _season_totals(room: Room, season: int) -> Any:
    placements = Placement.objects.filter(event__room=room, event__season=season)
    totals = (
        placements.exclude(player=None)
        .values("player")
        .annotate(
            total=Sum("season_points"),
            won=Count("pk", filter=Q(place=1)),
            events=Count("pk"),
            first=Min("pk"),
        )
    )
    return totals.order_by("-total", "-won", "events", "first")


def _about(member: Member) -> dict[str, object]:
    can = roles.powers(member, member.room, in_event=True)
    return {"room": member.room, "member": member, "can": can}


def _page(request: HttpRequest, lines: Any) -> "Page[Any]":
    return Paginator(lines, LINES_PER_PAGE).get_page(request.GET.get("page"))


urlpatterns = [
    path("rooms/<str:code>/table/", season_table, name="season"),
    path("rooms/<str:code>/rounds/", rounds_page, name="rounds"),
    path("rooms/<str:code>/events/", events_page, name="events"),
    path("rooms/<str:code>/events/<int:number>/", event_page, name="event"),
    path("rooms/<str:code>/events/<int:number>/results.csv", event_csv, name="event-csv"),
]

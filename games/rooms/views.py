"""The pages of rooms and duels. Whatever they change, they change through the API."""

from django.core.paginator import Paginator
from django.db.models import Count, Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import path
from django.views.decorators.cache import never_cache

from games import access
from games.common import links
from games.common.queries import many_games
from games.core import activity
from games.engine.difficulty import PRESETS
from games.errors import Refusal
from games.models import Rating
from games.models.modes import modes_with
from games.players import friends
from games.players.identity import player_of
from games.rooms import (
    door,
    formats,
    invitations,
    join_codes,
    limits,
    lookup,
    presence,
    qr,
    records,
)
from games.rooms.duels import best_rated, rank_of
from games.rooms.events import summary
from games.rooms.formats.standings import Tracker, described
from games.rooms.overview import recent

FRIENDS_LISTED = 50
REPLAYS_SIDE_BY_SIDE = 16
NAMES_AT_THE_DOOR = 20
_RULES_FORM = {"presets": PRESETS.values(), "limits": limits}


@never_cache
def rooms(request: HttpRequest) -> HttpResponse:
    context: dict[str, object] = {**_RULES_FORM}
    if player := player_of(request):
        theirs = activity.rooms_of_or_owned_by(player)
        counted = theirs.annotate(people=Count("members", filter=Q(members__is_removed=False)))
        context["rooms"] = counted.order_by("-active_at")[: 2 * limits.MAX_ROOMS_PER_PLAYER]
        context["invitations"] = invitations.waiting_for([player.pk]).get(player.pk)
    return render(request, "rooms/index.html", context)


@never_cache
def room(request: HttpRequest, code: str) -> HttpResponse:
    player = player_of(request)
    try:
        member = lookup.membership(code, player)
    except Refusal:
        return _door(request, code)
    presence.note_visit(member, on_its_page=True)
    if "invite" in request.GET:  # Keeps the invite out of the address bar, and off streams.
        return redirect(member.room)
    invitable = list(
        friends.friends_of(member.player).only("username", "is_guest")[: FRIENDS_LISTED + 1]
    )
    context = {
        **_RULES_FORM,
        "room": member.room,
        "boot": recent(member.room).message_for(member.player_id, is_near=True),
        "origin": links.origin(request),
        "friends": invitable[:FRIENDS_LISTED],
        "has_more_friends": len(invitable) > FRIENDS_LISTED,
    }
    return render(request, "rooms/room.html", context)


@never_cache
def invite_code(request: HttpRequest, code: str) -> HttpResponse:
    return qr.of_invite(request, lookup.membership(code, player_of(request)).room)


@never_cache
def join_by_code(request: HttpRequest) -> HttpResponse:
    return render(request, "rooms/join_by_code.html", {"code_length": join_codes.LENGTH})


@never_cache
def race_replay(request: HttpRequest, code: str, number: int) -> HttpResponse:
    member = lookup.membership(code, player_of(request))
    races = member.room.rounds.filter(mode__in=modes_with(is_placed=True)).exclude(closed_at=None)
    race = get_object_or_404(races, number=number)
    games = access.visible_among(member.player, many_games(race.games))
    racers = Paginator(described(race, games, Tracker()), REPLAYS_SIDE_BY_SIDE)
    context = {
        "room": member.room,
        "race": race,
        "was_contested": any(game.placing for game in games),
        "title": summary.title_of(race),
        "racers": racers.get_page(request.GET.get("page")),
        "board": games[0].board if games else None,
    }
    return render(request, "rooms/race_replay.html", context)


@never_cache
def duels_page(request: HttpRequest) -> HttpResponse:
    player = player_of(request)
    own = Rating.objects.filter(player=player).first() if player else None
    context = {"ratings": best_rated(), "own": own, "own_rank": own and rank_of(own)}
    return render(request, "rooms/duels.html", context)


def _door(request: HttpRequest, code: str) -> HttpResponse:
    """What somebody sees who is not in the room. Chat programs fetch it too, so it joins nobody."""
    player = player_of(request)
    owned = player.rooms_owned.filter(code=code).first() if player and code.isalnum() else None
    try:
        room = owned or lookup.invited_to(code, request.GET.get("invite", ""))
    except Refusal:
        return render(request, "rooms/closed.html", status=404)
    members = room.members.admitted().select_related("player")
    is_full = members.playing().count() >= formats.of_room(room).places
    context = {
        "room": room,
        "members": members[:NAMES_AT_THE_DOOR],
        "others": max(0, members.count() - NAMES_AT_THE_DOOR),
        "host": room.owner or next((each.player for each in members.filter(is_host=True)), None),
        "is_full": is_full and not records.long_gone(room).playing().exists(),
        "is_let_in": door.lets_in(room, player),
        "origin": links.origin(request),
    }
    return render(request, "rooms/join.html", context)


urlpatterns = [
    path("rooms/", rooms, name="rooms"),
    path("join/", join_by_code, name="join"),
    path("rooms/<str:code>/", room, name="room"),
    path("rooms/<str:code>/invite.svg", invite_code, name="room-invite-code"),
    path("rooms/<str:code>/rounds/<int:number>/", race_replay, name="race-replay"),
    path("duels/", duels_page, name="duels"),
]

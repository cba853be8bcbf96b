from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import path, reverse
from django.views.decorators.cache import never_cache

from games.common import links
from games.models.room import Door
from games.rooms import qr
from games.rooms.screen import showing


@never_cache
def screen(request: HttpRequest, key: str) -> HttpResponse:
    room = showing.room_with(key)
    is_transparent = request.GET.get("transparent", "0") not in ("0", "false", "off")
    hides_code = request.GET.get("code", "hidden" if is_transparent else "shown") != "shown"
    context = {
        "room": room,
        "is_transparent": is_transparent,
        "socket": f"/ws/screens/{key}/{'?code=hidden' if hides_code else ''}",
        "join_address": links.absolute(request, reverse("join")).partition("://")[2].rstrip("/"),
    }
    return render(request, "rooms/screen.html", context)


@never_cache
def qr_code(request: HttpRequest, key: str) -> HttpResponse:
    room = showing.room_with(key)
    if room.hides_code or room.door == Door.LOCKED:
        raise Http404
    return qr.of_invite(request, room)


urlpatterns = [
    path("screen/<str:key>/", screen, name="screen"),
    path("screen/<str:key>/code.svg", qr_code),
]

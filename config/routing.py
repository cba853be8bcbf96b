"""The sockets' URLs."""

from channels.routing import URLRouter
from django.urls import re_path

from games.accounts.circle import consumer as friends
from games.live import consumer as live
from games.lobby import consumer as lobby
from games.rooms import consumer as rooms
from games.rooms.screen import consumer as screen
from games.runtime.sockets import UnknownPath

router = URLRouter(
    [
        *live.urlpatterns,
        *rooms.urlpatterns,
        *screen.urlpatterns,
        *lobby.urlpatterns,
        *friends.urlpatterns,
        re_path("", UnknownPath.as_asgi()),
    ]
)

"""A screen's socket. It only listens, and has nobody logged in."""

from typing import Annotated

from django.http import QueryDict
from django.urls import path
from pydantic import Field, TypeAdapter

from games.core import wire
from games.rooms.hub import Hub
from games.rooms.screen import shapes, showing
from games.rooms.screen.projector import Screen
from games.runtime import background
from games.runtime.messages import Ping
from games.runtime.sockets import Socket


class ScreenConsumer(Socket[Ping]):
    schema = TypeAdapter(Annotated[Ping, Field(discriminator="type")])
    sends = shapes.Screen

    hub: Hub | None = None

    async def enter(self) -> None:
        await self.let_clicks_go_first()
        key = self.scope["url_route"]["kwargs"]["key"]
        room = await background.database(showing.room_with, key)
        hides_code = QueryDict(self.scope.get("query_string", b"")).get("code") == "hidden"
        self.hub = Hub.of(room.pk)
        self.hub.projector.screens[self] = Screen(key, hides_code=hides_code)
        self.hub.refresh()

    def leave(self) -> None:
        if self.hub:
            del self.hub.projector.screens[self]
            self.hub.refresh()

    async def handle(self, message: Ping, received_ms: int) -> None:
        await self.tell(wire.pong())


urlpatterns = [path("ws/screens/<str:key>/", ScreenConsumer.as_asgi())]

"""A room's socket. It is told of every change, and takes only gestures: the rest is HTTP."""

import time
from collections import deque
from typing import Annotated, Literal, TypeAlias

from django.urls import path
from pydantic import Field, TypeAdapter

from games.models import Member, Mode
from games.rooms import lookup
from games.rooms.hub import Hub
from games.rooms.inbox import InboxConsumer
from games.rooms.overview import Overview
from games.runtime import background
from games.runtime.messages import Ping, Strict
from games.runtime.sockets import Socket

SIGNAL_BURST = 4
SIGNAL_WINDOW_SECONDS = 3


class Cursor(Strict):
    """Without a cell, it has left the board."""

    type: Literal["cursor"]
    row: int | None = None
    col: int | None = None


class Point(Strict):
    type: Literal["point"]
    row: int
    col: int


class React(Strict):
    type: Literal["react"]
    reaction: Literal["nice", "oops", "wait", "help", "thanks", "gg"]


RoomMessage: TypeAlias = Cursor | Point | React | Ping


class RoomConsumer(Socket[RoomMessage]):
    schema = TypeAdapter(Annotated[RoomMessage, Field(discriminator="type")])

    hub: Hub | None = None

    async def enter(self) -> None:
        member = await background.database(self._find_membership)
        self.count_against_player()
        self._signalled: deque[float] = deque(maxlen=SIGNAL_BURST)
        self.hub = Hub.of(member.room_id)
        self.hub.add(self, member.player_id)

    def leave(self) -> None:
        if self.hub:
            self.hub.discard(self)

    async def handle(self, message: RoomMessage, received_ms: int) -> None:
        if isinstance(message, Ping):
            await self.tell({"type": "pong"})
            return
        hub = self.hub
        overview = hub.overview if hub else None
        member = overview.members.get(self.player_id or 0) if overview else None
        if hub is None or overview is None or member is None:
            return
        if isinstance(message, React):
            await self._signal(hub, member, message)
        elif overview.running_mode != Mode.COOP or member.slot is None:
            # In a race, where somebody points would tell of their board.
            if isinstance(message, Point):
                await self.refuse("not_allowed", "Only the players of a co-op game can point.")
        elif not _is_on_board(message, overview):
            await self.refuse("out_of_bounds", "That cell is outside the board.")
        elif isinstance(message, Point):
            await self._signal(hub, member, message)
        else:
            hub.move_cursor(member.pk, message.row, message.col)

    async def _signal(self, hub: Hub, member: Member, message: Point | React) -> None:
        now, earlier = time.monotonic(), self._signalled
        if len(earlier) == SIGNAL_BURST and now - earlier[0] < SIGNAL_WINDOW_SECONDS:
            await self.refuse("rate_limited", "Not so fast: wait a second or two.")
            return
        earlier.append(now)
        hub.share({**message.model_dump(), "member": member.pk})

    def _find_membership(self) -> Member:
        return lookup.membership(self.scope["url_route"]["kwargs"]["code"], self.identify())


def _is_on_board(message: Cursor | Point, overview: Overview) -> bool:
    if message.row is None or message.col is None:
        return message.row is message.col
    return any(0 <= message.row < g.rows and 0 <= message.col < g.cols for g in overview.games)


urlpatterns = [
    path("ws/rooms/<str:code>/", RoomConsumer.as_asgi()),
    path("ws/invitations/", InboxConsumer.as_asgi()),
]

"""One open room in this process: it shows its sockets the room again whenever that changes."""

from typing import Any

from games.core import wire
from games.models import Mode, Room
from games.rooms import lookup, presence
from games.rooms.overview import Overview, overview, standings
from games.rooms.standings import Tracker
from games.runtime import background
from games.runtime.sockets import NOT_FOUND, Socket, frame

hubs: dict[int, "Hub"] = {}


class Hub:
    """Exists from its first socket until the last one's departure has been recorded."""

    def __init__(self, room_id: int) -> None:
        self.room_id = room_id
        self.overview: Overview | None = None
        self.sockets: dict[Socket[Any], int] = {}
        """With each one's player id."""
        self._greeted: set[Socket[Any]] = set()
        self._departed: set[int] = set()
        self._tracker = Tracker()
        self._standings: list[wire.Message] | None = None
        self._is_stale = self._wants_standings = self._is_busy = False

    @classmethod
    def of(cls, room_id: int) -> "Hub":
        if room_id not in hubs:
            hubs[room_id] = cls(room_id)
        return hubs[room_id]

    def add(self, socket: Socket[Any], player_id: int) -> None:
        self.sockets[socket] = player_id
        self.refresh()

    def discard(self, socket: Socket[Any]) -> None:
        self._departed.add(self.sockets.pop(socket))
        self._greeted.discard(socket)
        self.refresh()

    def refresh(self) -> None:
        """Any number of calls while the room is being read make for one more reading."""
        self._is_stale = True
        self._wake()

    def follow_race(self) -> None:
        if self.overview and self.overview.running_mode == Mode.RACE:
            self._wants_standings = True
            self._wake()

    async def tell_all(self, message: wire.Message) -> None:
        encoded = frame(message)
        for socket in list(self._greeted):
            await socket.deliver(encoded)

    def _wake(self) -> None:
        if not self._is_busy:
            self._is_busy = True
            background.spawn(self._work())

    async def _work(self) -> None:
        try:
            while self._is_stale or self._wants_standings:
                show = self._show_room if self._is_stale else self._show_standings
                self._is_stale = self._wants_standings = False
                await show()
        except Exception as error:
            background.log_failure(f"Room {self.room_id}", error)
            for socket in list(self.sockets):
                await socket.end_for_failure(error)
        self._is_busy = False
        if not self.sockets:
            del hubs[self.room_id]

    async def _show_room(self) -> None:
        # A socket that arrives meanwhile may belong to a member whom this reading misses.
        sockets, departed, self._departed = dict(self.sockets), self._departed, set()
        before = self.overview
        self.overview = now = await background.database(self._read, set(sockets.values()), departed)
        is_news = not (before and now and before.shared == now.shared)
        self._standings = None
        for socket, player_id in sockets.items():
            if now is None or player_id not in now.members:
                refusal = lookup.not_in_room()
                await socket.end(NOT_FOUND, refusal.code, refusal.message)
            elif socket in self.sockets and (is_news or socket not in self._greeted):
                self._greeted.add(socket)
                await socket.tell(now.message_for(player_id))

    def _read(self, here: set[int], departed: set[int]) -> Overview | None:
        presence.report(self.room_id, here=here, departed=departed)
        room = Room.objects.filter(pk=self.room_id).first() if here else None
        return overview(room, self._tracker) if room else None

    async def _show_standings(self) -> None:
        round_ = self.overview and self.overview.round
        if not round_ or round_.closed_at:
            return
        rows = await background.database(
            lambda: standings(round_, list(round_.games), self._tracker)
        )
        if rows != self._standings:
            self._standings = rows
            await self.tell_all({"type": "standings", "round": round_.number, "standings": rows})

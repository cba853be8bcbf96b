"""One open room in this process: it shows its sockets the room again whenever that changes."""

from games import news
from games.clock import WALL_CLOCK, Clock
from games.models import Room
from games.news.events import GestureMade, Key
from games.rooms import lookup, presence, shapes
from games.rooms.formats.standings import Tracker, described
from games.rooms.overview import Overview, overview
from games.runtime import background
from games.runtime.drain import Drain
from games.runtime.sockets import NOT_FOUND, Client, frame

CURSOR_SECONDS = 0.08

hubs: dict[int, "Hub"] = {}


class Hub(Drain):
    """Exists from its first socket until the last one's departure has been recorded."""

    def __init__(self, room_id: int, *, clock: Clock = WALL_CLOCK) -> None:
        super().__init__()
        self.room_id, self._clock = room_id, clock
        self.overview: Overview | None = None
        self.sockets: dict[Client, int] = {}
        """With each one's player id."""
        self._greeted: set[Client] = set()
        self._departed: set[int] = set()
        self._member_keys: list[Key] = []
        self._tracker = Tracker()
        self._standings: list[shapes.RaceLine] | None = None
        self._is_stale = self._wants_standings = False
        self._cursors: dict[int, shapes.MemberCursor] = {}
        """By member: only the latest position of each is worth sending."""

    @classmethod
    def of(cls, room_id: int, *, clock: Clock = WALL_CLOCK) -> "Hub":
        """The room's open hub, or else a new one with this clock."""
        if room_id not in hubs:
            hubs[room_id] = cls(room_id, clock=clock)
            news.follow(Key("room", room_id))
        return hubs[room_id]

    def add(self, socket: Client, player_id: int) -> None:
        self.sockets[socket] = player_id
        self.refresh()

    def discard(self, socket: Client) -> None:
        self._departed.add(self.sockets.pop(socket))
        self._greeted.discard(socket)
        self.refresh()

    def refresh(self) -> None:
        """Any number of calls while the room is being read make for one more reading."""
        self._is_stale = True
        self.wake()

    def follow_race(self) -> None:
        running = self.overview.running_format if self.overview else None
        if running and running.has_standings:
            self._wants_standings = True
            self.wake()

    async def tell_all(self, message: shapes.FromRoom) -> None:
        encoded = frame(message)
        for socket in list(self._greeted):
            await socket.deliver(encoded)

    def share(self, gesture: shapes.Gesture) -> None:
        """Pass it on to the room, in every process. It is never stored."""
        news.send(GestureMade(self.room_id, gesture))

    def move_cursor(self, member_id: int, row: int | None, col: int | None) -> None:
        if not self._cursors:
            self._clock.call_later(CURSOR_SECONDS, self._share_cursors)
        self._cursors[member_id] = {"member": member_id, "row": row, "col": col}

    async def step(self) -> bool:
        is_stale, wants_standings = self._is_stale, self._wants_standings
        self._is_stale = self._wants_standings = False
        try:
            if is_stale:
                await self._show_room()
            elif wants_standings:
                await self._show_standings()
        except Exception as error:
            background.log_failure(f"Room {self.room_id}", error)
            for socket in list(self.sockets):
                await socket.end_for_failure(error)
        return False

    def when_idle(self) -> None:
        if not self.sockets and hubs.get(self.room_id) is self:
            del hubs[self.room_id]
            news.unfollow(Key("room", self.room_id))
            self._follow_members(None)

    def _follow_members(self, room: Overview | None) -> None:
        """Their names are shown, wherever their sockets are."""
        before = self._member_keys
        self._member_keys = [Key("player", pk) for pk in room.members] if room else []
        news.follow(*self._member_keys)
        news.unfollow(*before)

    def _share_cursors(self) -> None:
        cursors, self._cursors = self._cursors, {}
        self.share({"type": "cursors", "cursors": list(cursors.values())})

    async def _show_room(self) -> None:
        # A socket that arrives meanwhile may belong to a member whom this reading misses.
        sockets, departed, self._departed = dict(self.sockets), self._departed, set()
        before = self.overview
        self.overview = now = await background.database(self._read, set(sockets.values()), departed)
        self._follow_members(now)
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
            lambda: described(round_, list(round_.games), self._tracker)
        )
        if rows != self._standings:
            self._standings = rows
            await self.tell_all({"type": "standings", "round": round_.number, "standings": rows})

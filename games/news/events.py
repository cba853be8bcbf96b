"""Everything that one part of the site tells another. Fields are plain data: they cross Redis."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple


class Key(NamedTuple):
    """What an event is about. A process hears the others only on the keys that it follows."""

    kind: Literal["game", "room", "player", "activity", "site", "everything"]
    id: int = 0


SITE = Key("site")
"""Every process follows it, so it is only for what is rare."""
EVERYTHING = Key("everything")
"""Whoever follows it hears all the news, whatever its key."""


@dataclass(frozen=True)
class Event:
    @property
    def key(self) -> Key:
        return SITE


@dataclass(frozen=True)
class Followed(Event):
    """This process hears of these from now on, and may have missed their news until now.

    It is sent only here, and only where there is Redis.
    """

    keys: list[Key]

    def ids(self, kind: str) -> set[int]:
        return {key.id for key in self.keys if key.kind == kind}


@dataclass(frozen=True)
class Joined(Event):
    """Another process has begun to follow a game, or everything."""

    kind: str
    id: int

    @property
    def key(self) -> Key:
        return Key("game", self.id) if self.kind == "game" else SITE


@dataclass(frozen=True)
class GameEvent(Event):
    game_id: int

    @property
    def key(self) -> Key:
        return Key("game", self.game_id)


@dataclass(frozen=True)
class RoomEvent(Event):
    room_id: int

    @property
    def key(self) -> Key:
        return Key("room", self.room_id)


@dataclass(frozen=True)
class PlayerEvent(Event):
    player_id: int

    @property
    def key(self) -> Key:
        return Key("player", self.player_id)


@dataclass(frozen=True)
class ActivityEvent(Event):
    """For a player's friends, who follow it in their thousands and must hear nothing else."""

    player_id: int

    @property
    def key(self) -> Key:
        return Key("activity", self.player_id)


class GameChanged(GameEvent):
    """Something that moves alone do not tell, so the game must be read again."""


class AccessChanged(GameEvent):
    """Somebody may have lost the right to see it, or it is gone."""


class GameDecided(GameEvent):
    """It has been won or lost."""


class ReviewWanted(GameEvent):
    """Somebody is looking at it, and its review is not done."""


class WatchersChanged(GameEvent):
    """This process has a new count of its spectators."""


class WatchersPosted(GameEvent):
    """Another process has put a new count of its spectators in Redis."""


@dataclass(frozen=True)
class MovesMade(GameEvent):
    position: int
    """Of the first, in the log."""
    rows: list[tuple[Any, ...]]
    """In the form of `movelog.encode`."""


@dataclass(frozen=True)
class GameReplaced(GameEvent):
    next_id: int


@dataclass(frozen=True)
class CursorMoved(GameEvent):
    """Its player's, in cells from the board's corner. Both are None when it has gone."""

    row: float | None
    col: float | None


class RoomChanged(RoomEvent):
    """Its members must be shown it afresh."""


class RoundClosed(RoomEvent):
    """One that was part of an event, which now has something to decide."""


@dataclass(frozen=True)
class GestureMade(RoomEvent):
    message: Mapping[str, object]
    """Cursors, a ping or a reaction, as the room's sockets get it."""


class PlayerChanged(PlayerEvent):
    """Their name, their login, or what they are allowed to see."""


class FriendsChanged(PlayerEvent):
    """Their friends, requests or blocks, where that takes nothing from what they may see."""


class ActivityChanged(ActivityEvent):
    """They may be on another game or on none, or their game may have another audience."""


class AccountChanged(ActivityEvent):
    """They may have been renamed or banned."""


class InvitationsChanged(PlayerEvent):
    """Those that are waiting for them."""


@dataclass(frozen=True)
class WatchersCounted(Event):
    """No worker hears it. It is for programs that follow everything."""

    process: str
    counts: list[tuple[int, int]]
    """Each game that has spectators in that process, and how many."""

    @property
    def key(self) -> Key:
        return EVERYTHING

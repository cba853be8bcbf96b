"""What the routes of rooms and duels answer, and what their sockets send."""

from typing import Literal, NotRequired, TypeAlias

from typing_extensions import TypedDict

from games.core.shapes import GameLink, StatusName, VisibilityName
from games.ghosts.shapes import GhostNotice
from games.models.shapes import Contribution
from games.rooms.events.shapes import Event
from games.rooms.roles import Power

Reaction: TypeAlias = Literal["nice", "oops", "wait", "help", "thanks", "gg"]


class RoomLink(TypedDict):
    """A duel has no invite."""

    id: str
    url: str
    socket: str
    invite: str | None
    invite_url: str | None


class OpenedRoom(RoomLink):
    name: str
    join_code: str | None
    screen_url: str | None


class RoomRules(TypedDict):
    label: str
    difficulty: str
    rows: int
    cols: int
    mines: int
    mode: str
    visibility: VisibilityName
    no_guess: bool
    lives: int
    penalty_s: int
    time_limit_s: int
    open_boards: bool


class Member(TypedDict):
    id: int
    player: str
    name: str
    is_guest: bool
    slot: int | None
    is_host: bool
    is_owner: bool
    is_cohost: bool
    is_benched: bool
    is_connected: bool
    is_ready: bool
    head_start_s: int
    wins: int
    points: int
    rating: int | None


class Counts(TypedDict):
    """Of the whole room, even where its lists are cut."""

    members: int
    players: int
    ready: int
    """Of the players, the host apart."""
    racers: int


class Knock(TypedDict):
    id: int
    name: str


class KnockAnswer(TypedDict):
    is_waiting: bool


class Tally(TypedDict):
    played: int
    cleared: int


class Round(TypedDict):
    """What every round has. One whose games are gone has no more."""

    number: int
    mode: str
    is_over: bool
    is_void: bool
    opens_at_ms: int | None
    closes_at_ms: int | None


class NamedContribution(Contribution):
    player: str
    name: str


class CoopRound(Round):
    game: GameLink
    status: StatusName
    contributions: list[NamedContribution]


class RaceLine(TypedDict):
    place: int | None
    player: str
    name: str
    status: StatusName
    has_left: bool
    progress: int
    mines_hit: int
    time_ms: int | None
    rating_change: int | None
    game: GameLink


class RaceRound(Round):
    closes_in_ms: int
    open_boards: bool
    penalty_ms: int
    standings: list[RaceLine]
    has_result: bool
    replay_url: str | None


AnyRound: TypeAlias = CoopRound | RaceRound | Round


class SharedRoom(RoomLink):
    """The part of a room that is the same for all its members."""

    type: Literal["room"]
    revision: int
    title: str
    name: str
    join_code: str | None
    door: str
    hides_code: bool
    is_duel: bool
    rules: RoomRules
    players: list[str]
    members: list[Member]
    tally: Tally
    round: AnyRound | None
    event: Event | None
    next_event: Event | None
    counts: Counts
    is_whole: bool
    """False if its lists hold only the leaders and those near you."""


class OwnPart(TypedDict):
    you: int
    game: GameLink | None
    can: list[Power]
    is_on_screen: bool
    """You have agreed to it for this room."""
    waits_for_others: bool
    """Some racers have a head start over you."""
    screen_url: str | None
    knocks: list[Knock]


class Room(SharedRoom, OwnPart):
    now_ms: int


class Standings(TypedDict):
    type: Literal["standings"]
    round: int
    standings: list[RaceLine]


class MemberCursor(TypedDict):
    member: int
    row: int | None
    col: int | None


class Cursors(TypedDict):
    type: Literal["cursors"]
    cursors: list[MemberCursor]


class Pointed(TypedDict):
    type: Literal["point"]
    row: int
    col: int
    member: int


class Reacted(TypedDict):
    type: Literal["react"]
    reaction: Reaction
    member: int


Gesture: TypeAlias = Cursors | Pointed | Reacted
FromRoom: TypeAlias = Room | Standings | Gesture

# A class could not have a field called `from`.
Invitation = TypedDict("Invitation", {"room": str, "mode": str, "from": str, "invite_url": str})


class Invitations(TypedDict):
    type: Literal["invitations"]
    invitations: list[Invitation]
    ghost_notices: NotRequired[list[GhostNotice]]
    """Friends who have just begun to race one of their ghosts, if any have."""


class Pairing(TypedDict):
    room: RoomLink | None


class RatingLine(TypedDict):
    rank: int
    player: str
    rating: int
    wins: int
    draws: int
    losses: int


class Ratings(TypedDict):
    entries: list[RatingLine]

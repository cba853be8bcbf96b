"""What the routes of rooms and duels answer, and what their sockets send."""

from typing import Literal, TypeAlias

from typing_extensions import TypedDict

from games.core.shapes import GameLink, StatusName, VisibilityName
from games.models.shapes import Contribution

Reaction: TypeAlias = Literal["nice", "oops", "wait", "help", "thanks", "gg"]


class RoomLink(TypedDict):
    """A duel has no invite."""

    id: str
    url: str
    socket: str
    invite: str | None
    invite_url: str | None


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
    is_connected: bool
    is_ready: bool
    head_start_s: int
    wins: int
    points: int
    rating: int | None


class Tally(TypedDict):
    played: int
    cleared: int


class Round(TypedDict):
    """What every round has. One whose games are gone has no more."""

    number: int
    mode: str
    is_over: bool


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
    is_duel: bool
    rules: RoomRules
    players: list[str]
    members: list[Member]
    tally: Tally
    round: AnyRound | None


class Room(SharedRoom):
    you: int
    game: GameLink | None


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

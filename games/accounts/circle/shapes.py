"""What the friends page is drawn from, and its socket sends."""

from typing import Literal

from typing_extensions import TypedDict


class ListedPlayer(TypedDict):
    id: int
    player: str
    name: str


class BoardInPlay(TypedDict):
    """It names no game, so a restart changes nothing. `/players/<player>/live/` leads to it."""

    label: str
    is_paused: bool


class ListedFriend(ListedPlayer):
    playing: BoardInPlay | None


class PageOfPlayers(TypedDict):
    people: list[ListedPlayer]
    next: str | None


class PageOfFriends(TypedDict):
    people: list[ListedFriend]
    next: str | None


class OtherLists(TypedDict):
    received: PageOfPlayers
    sent: PageOfPlayers
    blocked: PageOfPlayers


class FriendLists(OtherLists):
    type: Literal["friends"]
    you: str
    friends: PageOfFriends

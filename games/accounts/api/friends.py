from typing import Literal

from django.http import HttpRequest
from ninja import Router, Schema, Status

from games.accounts import friends_playing
from games.core import wire
from games.core.shapes import GameLink
from games.players import friends
from games.players.identity import account_of
from games.players.models import Friendship, Player

router = Router(tags=["friends"])


class Friend(Schema):
    player: str
    playing: GameLink | None


class Circle(Schema):
    friends: list[Friend]
    received: list[str]
    sent: list[str]
    blocked: list[str]


class FriendRequest(Schema):
    player: str


class Relation(Schema):
    player: str
    status: Literal["requested", "friends"]


@router.get("/friends")
def list_friends(request: HttpRequest) -> Circle:
    me = account_of(request)
    return Circle(
        friends=[
            Friend(player=player.username, playing=wire.link(game) if game else None)
            for player, game in friends_playing.friends_of(me)
        ],
        received=[player.username for player in friends.asking(me)],
        sent=[player.username for player in friends.asked_by(me)],
        blocked=[player.username for player in friends.blocked_by(me)],
    )


@router.post("/friends")
def request_friend(request: HttpRequest, wanted: FriendRequest) -> Relation:
    me, other = account_of(request), Player.objects.named(wanted.player)
    return _relation(other, friends.ask(me, other))


@router.post("/friends/{name}/accept")
def accept_friend(request: HttpRequest, name: str) -> Relation:
    me, other = account_of(request), Player.objects.named(name)
    return _relation(other, friends.accept(me, other))


@router.delete("/friends/{name}", response={204: None})
def remove_friend(request: HttpRequest, name: str) -> Status[None]:
    friends.end(account_of(request), Player.objects.anyone_named(name))
    return Status(204, None)


@router.put("/blocks/{name}", response={204: None})
def block_player(request: HttpRequest, name: str) -> Status[None]:
    friends.block(account_of(request), Player.objects.anyone_named(name))
    return Status(204, None)


@router.delete("/blocks/{name}", response={204: None})
def unblock_player(request: HttpRequest, name: str) -> Status[None]:
    friends.unblock(account_of(request), Player.objects.anyone_named(name))
    return Status(204, None)


def _relation(other: Player, friendship: Friendship) -> Relation:
    return Relation(
        player=other.username, status="friends" if friendship.accepted_at else "requested"
    )

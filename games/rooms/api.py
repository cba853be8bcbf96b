from typing import Annotated, Any, Literal

from django.db import transaction
from django.http import HttpRequest
from ninja import Router, Schema, Status
from pydantic import Field, StrictBool

from games.core.schemas import BoardChoice
from games.models import Room
from games.players.identity import account_of, ensure_player, player_of
from games.players.models import Visibility
from games.rooms import duels, invitations, limits, lookup, membership, presence, rounds, shapes
from games.rooms.overview import link, overview
from games.runtime.callers import caller_of

router = Router(tags=["rooms"])
duels_router = Router(tags=["duels"])

Text = Annotated[str, Field(max_length=200)]
_BOARD_FIELDS = {"difficulty", "rows", "cols", "mines"}


def _between(least: int, most: int) -> Any:
    return Field(None, strict=True, ge=least, le=most)


class Rules(BoardChoice):
    """Whatever is left out stays as it is."""

    mode: Literal["coop", "race"] | None = None
    visibility: Visibility | None = None
    lives: int | None = _between(1, limits.MAX_LIVES)
    penalty_s: int | None = _between(0, limits.MAX_PENALTY_S)
    time_limit_s: int | None = _between(limits.MIN_TIME_LIMIT_S, limits.MAX_TIME_LIMIT_S)
    open_boards: StrictBool | None = None

    def changes(self) -> dict[str, Any]:
        given = self.model_dump(exclude_unset=True, exclude_none=True)
        plain = set(Rules.model_fields) - _BOARD_FIELDS
        changes = {name: value for name, value in given.items() if name in plain}
        return {**changes, "board": self.board()} if given.keys() & _BOARD_FIELDS else changes


class NewRoom(Rules):
    mode: Literal["coop", "race"]
    name: Text | None = None


class Arrival(Schema):
    invite: Text
    name: Text | None = None
    watch: StrictBool = False


class OwnChanges(Schema):
    is_ready: StrictBool | None = None
    is_playing: StrictBool | None = None
    name: Text | None = None


class MemberChanges(Schema):
    head_start_s: int | None = _between(0, limits.MAX_HEAD_START_S)
    is_host: Literal[True] | None = None


class Invitee(Schema):
    player: Text


@router.post("/rooms", response={201: shapes.RoomLink})
def create_room(request: HttpRequest, new: NewRoom) -> Status[shapes.RoomLink]:
    room = Room(**{**new.changes(), "board": new.board()})
    rounds.check_board(room)
    name = limits.cleaned_name(new.name)
    host = ensure_player(request)
    membership.name_guest(host, name)
    membership.open_room(room, host)
    return Status(201, link(room))


@router.get("/rooms/{code}")
def get_room(request: HttpRequest, code: str) -> shapes.Room:
    rounds.settle(lookup.membership(code, player_of(request)).room.rounds.all())
    return _room(request, code)


@router.patch("/rooms/{code}")
def change_rules(request: HttpRequest, code: str, rules: Rules) -> shapes.Room:
    rounds.change_rules(code, player_of(request), rules.changes())
    return _room(request, code)


@router.post("/rooms/{code}/join")
def join(request: HttpRequest, code: str, arrival: Arrival) -> shapes.Room:
    lookup.invited_to(code, arrival.invite)  # Before a guest is made for nothing.
    name = limits.cleaned_name(arrival.name)
    player = ensure_player(request)
    membership.name_guest(player, name)
    membership.join(code, arrival.invite, player, watch=arrival.watch)
    return _room(request, code)


@router.post("/rooms/{code}/start")
def start_round(request: HttpRequest, code: str) -> shapes.Room:
    rounds.start(code, player_of(request), caller_of(request))
    return _room(request, code)


@router.post("/rooms/{code}/end")
def end_round(request: HttpRequest, code: str) -> shapes.Room:
    rounds.end_round(code, player_of(request))
    return _room(request, code)


@router.post("/rooms/{code}/invite")
def renew_invite(request: HttpRequest, code: str) -> shapes.Room:
    membership.renew_invite(code, player_of(request))
    return _room(request, code)


@router.patch("/rooms/{code}/me")
def change_own_part(request: HttpRequest, code: str, changes: OwnChanges) -> shapes.Room:
    player = lookup.membership(code, player_of(request)).player
    membership.name_guest(player, changes.name)
    with transaction.atomic():
        member = lookup.membership(code, player, lock=True)
        if changes.is_playing is not None:
            membership.set_playing(member, changes.is_playing)
        if changes.is_ready is not None and member.room.is_duel:
            duels.agree(member, is_ready=changes.is_ready)
        elif changes.is_ready is not None:
            member.room.members.playing().filter(pk=member.pk).update(is_ready=changes.is_ready)
        member.room.revise()
    duels.start_if_agreed(code, player, caller_of(request))
    return _room(request, code)


@router.delete("/rooms/{code}/me", response={204: None})
def leave(request: HttpRequest, code: str, between_rounds: bool = False) -> Status[None]:
    with transaction.atomic():
        member = lookup.membership(code, player_of(request), lock=True)
        if between_rounds:
            duels.call_off_if_unseen(member)
        membership.leave(member)
    return Status(204, None)


@router.patch("/rooms/{code}/members/{member_id}")
def change_member(
    request: HttpRequest, code: str, member_id: int, changes: MemberChanges
) -> shapes.Room:
    membership.change_member(
        code,
        player_of(request),
        member_id,
        head_start_s=changes.head_start_s,
        promote=bool(changes.is_host),
    )
    return _room(request, code)


@router.delete("/rooms/{code}/members/{member_id}")
def remove_member(request: HttpRequest, code: str, member_id: int) -> shapes.Room:
    membership.remove(code, player_of(request), member_id)
    return _room(request, code)


@router.post("/rooms/{code}/invitations", response={204: None})
def invite_friend(request: HttpRequest, code: str, friend: Invitee) -> Status[None]:
    invitations.send(code, player_of(request), friend.player)
    return Status(204, None)


@router.delete("/rooms/{code}/invitations/mine", response={204: None})
def decline_invitation(request: HttpRequest, code: str) -> Status[None]:
    invitations.decline(code, player_of(request))
    return Status(204, None)


def _room(request: HttpRequest, code: str) -> shapes.Room:
    member = lookup.membership(code, player_of(request))
    seen = overview(member.room)
    if member.player_id not in seen.members:
        raise lookup.not_in_room()
    if request.method != "GET":
        presence.note_visit(member)
    return seen.message_for(member.player_id)


@duels_router.post("/duels/queue")
def seek_opponent(request: HttpRequest) -> shapes.Pairing:
    room = duels.seek(account_of(request))
    return {"room": link(room) if room else None}


@duels_router.delete("/duels/queue", response={204: None})
def stop_seeking(request: HttpRequest) -> Status[None]:
    duels.stop_seeking(account_of(request))
    return Status(204, None)


@duels_router.get("/duels/ratings")
def get_ratings(request: HttpRequest) -> shapes.Ratings:
    return {
        "entries": [
            {
                "rank": rank,
                "player": rating.player.username,
                "rating": rating.points,
                "wins": rating.wins,
                "draws": rating.draws,
                "losses": rating.losses,
            }
            for rank, rating in duels.best_rated()
        ]
    }

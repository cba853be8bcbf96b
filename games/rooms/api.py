from typing import Annotated, Any, Literal

from django.db import transaction
from django.http import HttpRequest
from ninja import Router, Schema, Status
from pydantic import Field, StrictBool

from games.core.schemas import BoardChoice
from games.models import Room
from games.models.room import Door
from games.players.identity import account_of, ensure_player, player_of
from games.players.models import Visibility
from games.rooms import (
    door,
    duels,
    invitations,
    join_codes,
    limits,
    lookup,
    membership,
    naming,
    places,
    presence,
    rounds,
    shapes,
    steering,
)
from games.rooms.events import conductor
from games.rooms.overview import link, recent
from games.runtime.callers import caller_of

router = Router(tags=["rooms"])
duels_router = Router(tags=["duels"])

Text = Annotated[str, Field(max_length=200)]
Id = Annotated[int, Field(strict=True, ge=0, lt=2**63)]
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
    room_name: Text | None = None


class RoomChanges(Rules):
    name: Text | None = None
    door: Door | None = None
    hides_code: StrictBool | None = None


class Arrival(Schema):
    invite: Text
    name: Text | None = None
    watch: StrictBool = False


class ArrivalByCode(Schema):
    join_code: Text
    name: Text | None = None
    watch: StrictBool = False


class KnockDecision(Schema):
    knocks: Annotated[list[Id], Field(max_length=limits.MAX_KNOCKS)]
    let_in: StrictBool


class OwnChanges(Schema):
    is_ready: StrictBool | None = None
    is_playing: StrictBool | None = None
    is_on_screen: StrictBool | None = None
    name: Text | None = None


class MemberChanges(Schema):
    head_start_s: int | None = _between(0, limits.MAX_HEAD_START_S)
    is_host: Literal[True] | None = None
    is_cohost: StrictBool | None = None
    is_playing: StrictBool | None = None
    name: Text | None = None


class Invitee(Schema):
    player: Text


@router.post("/rooms", response={201: shapes.OpenedRoom})
def create_room(request: HttpRequest, new: NewRoom) -> Status[shapes.OpenedRoom]:
    room = Room(**{**new.changes(), "board": new.board()}, name=limits.cleaned_title(new.room_name))
    rounds.check_board(room)
    name = limits.cleaned_name(new.name)
    host = account_of(request) if room.name else ensure_player(request)
    naming.name_guest(host, name)
    membership.open_room(room, host)
    opened: shapes.OpenedRoom = {
        **link(room),
        "name": room.name,
        "join_code": room.join_code,
        "screen_url": room.screen_path,
    }
    return Status(201, opened)


# Before `/rooms/{code}`, which would take "join" for a room.
@router.post("/rooms/join")
def join_by_code(request: HttpRequest, arrival: ArrivalByCode) -> shapes.Room:
    room = join_codes.room_with(request, arrival.join_code)
    return _join(request, room, arrival.name, watch=arrival.watch)


@router.get("/rooms/{code}")
def get_room(request: HttpRequest, code: str) -> shapes.Room:
    room = lookup.membership(code, player_of(request)).room
    rounds.settle(room.rounds.all())
    conductor.review_in(room)
    return room_for(request, code)


@router.patch("/rooms/{code}")
def change_rules(request: HttpRequest, code: str, rules: RoomChanges) -> shapes.Room:
    settings = rules.model_dump(include={"name", "door", "hides_code"}, exclude_none=True)
    if "name" in settings:
        settings["name"] = limits.cleaned_title(settings["name"])
    with transaction.atomic():
        if settings:
            steering.change_settings(code, player_of(request), settings)
        if rules.changes() or not settings:
            steering.change_rules(code, player_of(request), rules.changes())
    return room_for(request, code)


@router.delete("/rooms/{code}", response={204: None})
def close_room(request: HttpRequest, code: str) -> Status[None]:
    steering.close(code, player_of(request))
    return Status(204, None)


@router.post("/rooms/{code}/join")
def join(request: HttpRequest, code: str, arrival: Arrival) -> shapes.Room:
    room = lookup.invited_to(code, arrival.invite)
    return _join(request, room, arrival.name, watch=arrival.watch)


def _join(request: HttpRequest, room: Room, typed: str | None, *, watch: bool) -> shapes.Room:
    name = limits.cleaned_name(typed)
    if player_of(request) is None:  # Before a guest is made for nothing.
        door.check_is_not_locked(room)
    player = ensure_player(request)
    if player.is_guest and name != player.nickname:  # Or a refusal would still rename them.
        naming.check_is_free(name, room, player)
    naming.name_guest(player, name)
    membership.join(room.code, room.invite, player, watch=watch)
    return room_for(request, room.code)


@router.get("/rooms/knocks/mine")
def get_own_knock(request: HttpRequest) -> shapes.KnockAnswer:
    """Far cheaper than asking to join again, and somebody who came by code has no room's id."""
    return {"is_waiting": door.is_waiting(player_of(request))}


@router.post("/rooms/{code}/knocks")
def answer_knocks(request: HttpRequest, code: str, decision: KnockDecision) -> shapes.Room:
    steering.answer_knocks(code, player_of(request), decision.knocks, let_in=decision.let_in)
    return room_for(request, code)


@router.post("/rooms/{code}/screen")
def renew_screen(request: HttpRequest, code: str) -> shapes.Room:
    steering.renew_screen(code, player_of(request))
    return room_for(request, code)


@router.post("/rooms/{code}/start")
def start_round(request: HttpRequest, code: str) -> shapes.Room:
    rounds.start(code, player_of(request), caller_of(request))
    return room_for(request, code)


@router.post("/rooms/{code}/end")
def end_round(request: HttpRequest, code: str) -> shapes.Room:
    rounds.end_round(code, player_of(request))
    return room_for(request, code)


@router.post("/rooms/{code}/invite")
def renew_invite(request: HttpRequest, code: str) -> shapes.Room:
    steering.renew_invite(code, player_of(request))
    return room_for(request, code)


@router.patch("/rooms/{code}/me")
def change_own_part(request: HttpRequest, code: str, changes: OwnChanges) -> shapes.Room:
    player = lookup.membership(code, player_of(request)).player
    naming.name_guest(player, changes.name)
    with transaction.atomic():
        member = lookup.membership(code, player, lock=True)
        if changes.is_playing is not None:
            places.set_playing(member, changes.is_playing)
        if changes.is_on_screen is not None:
            member.room.members.filter(pk=member.pk).update(is_on_screen=changes.is_on_screen)
        if changes.is_ready is not None and member.room.is_duel:
            duels.agree(member, is_ready=changes.is_ready)
        elif changes.is_ready is not None:
            member.room.members.playing().filter(pk=member.pk).update(is_ready=changes.is_ready)
        member.room.revise()
    duels.start_if_agreed(code, player, caller_of(request))
    return room_for(request, code)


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
    with transaction.atomic():
        if changes.name is not None:
            steering.rename_guest(code, player_of(request), member_id, changes.name)
        steering.change_member(
            code,
            player_of(request),
            member_id,
            head_start_s=changes.head_start_s,
            promote=bool(changes.is_host),
            is_playing=changes.is_playing,
            is_cohost=changes.is_cohost,
        )
    return room_for(request, code)


@router.delete("/rooms/{code}/members/{member_id}")
def remove_member(request: HttpRequest, code: str, member_id: int) -> shapes.Room:
    steering.remove(code, player_of(request), member_id)
    return room_for(request, code)


@router.post("/rooms/{code}/invitations", response={204: None})
def invite_friend(request: HttpRequest, code: str, friend: Invitee) -> Status[None]:
    invitations.send(code, player_of(request), friend.player)
    return Status(204, None)


@router.delete("/rooms/{code}/invitations/mine", response={204: None})
def decline_invitation(request: HttpRequest, code: str) -> Status[None]:
    invitations.decline(code, player_of(request))
    return Status(204, None)


def room_for(request: HttpRequest, code: str) -> shapes.Room:
    member = lookup.membership(code, player_of(request))
    seen = recent(member.room)
    if member.player_id not in seen.members:
        raise lookup.not_in_room()
    if request.method != "GET":
        presence.note_visit(member)
    return seen.message_for(member.player_id, is_near=request.GET.get("view") == "near")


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

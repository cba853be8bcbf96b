"""Who is in a room, and as what: opening it, joining, leaving, and the host's say in that."""

from django.conf import settings
from django.core.exceptions import ValidationError
from django.db import transaction
from django.db.models import Exists, F, OuterRef
from django.utils import timezone

from games import news
from games.core import activity
from games.engine.difficulty import PRESETS
from games.errors import Refusal
from games.models import Member, Mode, Room
from games.models.modes import modes_with
from games.models.room import GRACE, new_invite
from games.news.events import ActivityChanged, PlayerChanged
from games.players import names
from games.players.models import Player
from games.rooms import invitations, limits, lookup, presence, rounds
from games.runtime.isolation import apart


@transaction.atomic
def open_room(room: Room, host: Player) -> None:
    _check_room_count(host)
    room.save()
    presence.note_visit(room.members.create(player=host, slot=0, is_host=True))


def latest_or_new_room(player: Player) -> Room:
    """Where to invite a friend to: the room that they used last, or else a new co-op room."""
    theirs = player.memberships.admitted().filter(room__is_duel=False)
    latest = theirs.order_by(F("visited_at").desc(nulls_last=True), "-pk").first()
    since = latest.visited_at if latest else None
    move = latest and activity.last_move(player, modes_with(in_a_room=True), since=since)
    if latest and move and move.at > (latest.visited_at or move.game.created_at):
        latest = theirs.filter(room__rounds__entries=move.game.pk).first() or latest
    if latest:
        return latest.room
    room = Room(mode=Mode.COOP)
    room.board = PRESETS["intermediate"]
    open_room(room, player)
    return room


@transaction.atomic
def join(code: str, invite: str, player: Player, *, watch: bool = False) -> None:
    """Come in as a player, or as a watcher if asked to or if every slot is taken."""
    room = lookup.invited_to(code, invite, lock=True)
    if earlier := room.members.filter(player=player).first():
        if earlier.is_removed:
            raise Refusal("removed", "The host has removed you from this room.", status=403)
        presence.note_visit(earlier)
        return
    if lookup.is_blocked_by_host(room, player):
        raise Refusal("blocked", "You cannot join this room.", status=403)
    _check_room_count(player)
    slot = None if watch else _free_slot(room)
    if slot is None:
        _check_watcher_count(room)
    member = room.members.create(player=player, slot=slot)
    if slot is not None:
        rounds.seat(member)
    presence.note_visit(member)
    room.revise()
    news.send_on_commit(ActivityChanged(player.pk))  # They may now watch its private games.


def name_guest(player: Player, typed: str | None) -> None:
    """Give a guest the name that they typed, if any. `Player.name` marks it as a guest's."""
    if player.is_guest and (name := limits.cleaned_name(typed)) and name != player.nickname:
        # Not in `cleaned_name`: forms send the stored name back, and that one always stands.
        try:
            names.validate_nickname(name)
        except ValidationError as error:
            raise Refusal("bad_name", error.messages[0]) from None
        player.nickname = name
        player.save(update_fields=["nickname"])


def set_playing(member: Member, playing: bool) -> None:
    """Change between playing and watching. The room must be locked."""
    if playing == (member.slot is not None):
        return
    if member.room.is_duel:
        raise Refusal("not_allowed", "A duel has no watchers.", status=409)
    if playing:
        member.slot = _free_slot(member.room)
        if member.slot is None:
            message = f"All {limits.MAX_PLAYERS} places to play are taken."
            raise Refusal("room_full", message, status=409)
        rounds.seat(member)
    else:
        _check_watcher_count(member.room)
        member.slot, member.is_ready = None, False
        rounds.unseat(member)
    member.save(update_fields=["slot", "is_ready"])


def leave(member: Member, *, removed: bool = False) -> None:
    """The room must be locked. It closes when the last person has gone."""
    room = member.room
    rounds.unseat(member)
    rounds.close_if_due(room)
    invitations.withdraw(room.invitations.filter(sender=member.player_id))
    row = room.members.filter(pk=member.pk)
    if removed:
        row.update(is_removed=True, is_host=False, is_ready=False, slot=None, heartbeat_at=None)
    else:
        row.delete()
    news.send_on_commit(PlayerChanged(member.player_id))  # They may be watching its games.
    if not room.members.admitted().exists():
        close_room(room)
        return
    if member.is_host:
        make_host(heir(room))
    room.revise()


@transaction.atomic
def remove(code: str, host: Player | None, member_id: int) -> None:
    member = lookup.fellow(lookup.hosting(code, host, lock=True).room, member_id)
    if member.is_host:
        raise Refusal("not_allowed", "You cannot remove yourself. Leave the room instead.")
    leave(member, removed=True)


@transaction.atomic
def change_member(
    code: str, host: Player | None, member_id: int, *, head_start_s: int | None, promote: bool
) -> None:
    room = lookup.hosting(code, host, lock=True).room
    member = lookup.fellow(room, member_id)
    if head_start_s is not None:
        member.head_start_s = head_start_s
        member.save(update_fields=["head_start_s"])
    if promote:
        make_host(member)
    room.revise()


@transaction.atomic
def renew_invite(code: str, host: Player | None) -> None:
    room = lookup.hosting(code, host, lock=True).room
    room.members.filter(is_removed=True).delete()
    invitations.withdraw(room.invitations.all())
    room.revise(invite=new_invite())


def close_room(room: Room) -> None:
    """Its games stay, in their players' histories. The room must be locked."""
    rounds.close_now(room)
    room.revise()
    room.delete()


def heir(room: Room) -> Member:
    """Who hosts next: the connected first, then players before watchers, then by arrival."""
    members = room.members.admitted()
    return min(members, key=lambda member: (member.heartbeat_at is None, member.slot is None))


def replace_absent_hosts() -> None:
    """Only where somebody is there to take over."""
    hosts = Member.objects.filter(room=OuterRef("room"), is_host=True).exclude(
        away_since__lt=timezone.now() - GRACE
    )
    waiting = Member.objects.connected().filter(~Exists(hosts), room__is_duel=False)
    for room_id in set(waiting.order_by().values_list("room", flat=True)):
        with apart(f"Replacing the host of room {room_id}"), transaction.atomic():
            if (room := lookup.locked(room_id)) and waiting.filter(room=room).exists():
                make_host(heir(room))
                room.revise()


def make_host(member: Member) -> None:
    """The room must be locked."""
    member.room.members.filter(is_host=True).update(is_host=False)
    member.room.members.filter(pk=member.pk).update(is_host=True)
    rounds.hand_over(member)


def _free_slot(room: Room) -> int | None:
    taken = set(room.members.admitted().values_list("slot", flat=True))
    return next((slot for slot in range(limits.MAX_PLAYERS) if slot not in taken), None)


def _check_watcher_count(room: Room) -> None:
    if room.members.admitted().filter(slot=None).count() >= limits.MAX_WATCHERS:
        message = f"This room already has {limits.MAX_WATCHERS} watchers."
        raise Refusal("room_full", message, status=409)


def _check_room_count(player: Player) -> None:
    rooms = player.memberships.admitted().filter(room__is_duel=False)
    if settings.RATE_LIMITS and rooms.count() >= limits.MAX_ROOMS_PER_PLAYER:
        message = f"You are in {limits.MAX_ROOMS_PER_PLAYER} rooms. Leave one of them first."
        raise Refusal("too_many_rooms", message, status=429)

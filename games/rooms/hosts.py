"""Who hosts a room: its opener, whoever they hand it to, or a stand-in while they are away."""

from django.db import transaction
from django.db.models import Exists, F, OuterRef
from django.utils import timezone

from games.models import Event, Member, Room
from games.models.room import GRACE
from games.rooms import lookup, rounds
from games.runtime.isolation import apart


def make_host(member: Member, *, as_stand_in: bool = False) -> None:
    """The room must be locked. Only an owned room has somebody to stand in for."""
    room = member.room
    is_stand_in = as_stand_in and room.owner_id not in (None, member.player_id)
    room.members.filter(is_host=True).update(is_host=False, is_stand_in=False)
    room.members.filter(pk=member.pk).update(is_host=True, is_stand_in=is_stand_in)
    rounds.hand_over(member)


def heir(room: Room) -> Member:
    """Who hosts next: the connected first, then the owner, co-hosts, players, and by arrival."""
    return min(
        room.members.admitted(),
        key=lambda member: (
            member.heartbeat_at is None,
            member.player_id != room.owner_id,
            not member.is_cohost,
            member.slot is None,
        ),
    )


def replace_absent_hosts() -> None:
    """Only where somebody is there to take over. An event that runs itself needs nobody."""
    hosts = Member.objects.filter(room=OuterRef("room"), is_host=True).exclude(
        away_since__lt=timezone.now() - GRACE
    )
    events = Event.objects.on_or_imminent().filter(room=OuterRef("room"), is_held=False)
    waiting = Member.objects.connected().filter(
        ~Exists(hosts), ~Exists(events), room__is_duel=False
    )
    for room_id in set(waiting.order_by().values_list("room", flat=True)):
        with apart(f"Replacing the host of room {room_id}"), transaction.atomic():
            if (room := lookup.locked(room_id)) and waiting.filter(room=room).exists():
                make_host(heir(room), as_stand_in=True)
                room.revise()


def give_back_to_owner(room_id: int) -> None:
    """If a stand-in hosts, and the owner has the room open again."""
    members = Member.objects.filter(room=room_id)
    if not members.filter(is_host=True, is_stand_in=True).exists():
        return
    back = members.connected().filter(player=F("room__owner"))
    if back.exists():
        with transaction.atomic():
            if lookup.locked(room_id) and (owner := back.first()):
                make_host(owner)
                owner.room.revise()

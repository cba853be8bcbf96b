"""What rooms need when nobody asks: a host in place of one who has gone, and an end."""

from datetime import timedelta

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from games.models import Game, Member, Room
from games.models.room import GRACE
from games.rooms import lookup, membership
from games.runtime.isolation import apart

ROOM_LIFE = timedelta(days=7)
DUEL_LIFE = timedelta(days=1)


def replace_absent_hosts() -> None:
    """Only where somebody is there to take over."""
    hosts = Member.objects.filter(room=OuterRef("room"), is_host=True).exclude(
        away_since__lt=timezone.now() - GRACE
    )
    waiting = Member.objects.connected().filter(~Exists(hosts), room__is_duel=False)
    for room_id in set(waiting.values_list("room", flat=True)):
        with apart(f"Replacing the host of room {room_id}"), transaction.atomic():
            if (room := lookup.locked(room_id)) and waiting.filter(room=room).exists():
                membership.make_host(membership.heir(room))
                room.revise()


def dead_rooms() -> QuerySet[Room]:
    now = timezone.now()
    games = Game.objects.open().filter(entry__round__room=OuterRef("pk"))
    return Room.objects.filter(
        Q(active_at__lt=now - ROOM_LIFE) | Q(is_duel=True, active_at__lt=now - DUEL_LIFE),
        ~Exists(Member.objects.connected().filter(room=OuterRef("pk"))),
        ~Exists(games.filter(last_move_at__gt=now - ROOM_LIFE)),
    )


def close_rooms(rooms: QuerySet[Room]) -> None:
    """Each is checked against the query again under its lock, in case someone has come back."""
    for room_id in list(rooms.values_list("pk", flat=True)):
        with apart(f"Closing room {room_id}"), transaction.atomic():
            if (room := lookup.locked(room_id)) and rooms.filter(pk=room_id).exists():
                membership.close_room(room)

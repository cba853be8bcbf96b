"""Rooms that nobody uses, and invitations, knocks and places in the queue that have run out."""

from datetime import timedelta

from django.db import transaction
from django.db.models import Exists, OuterRef, Q, QuerySet
from django.utils import timezone

from games.common.sweeps import Sweep, ago, delete_rows
from games.models import Event, Game, Invitation, Knock, Member, Room, Ticket
from games.rooms import door, duels, invitations, lookup, membership
from games.runtime.isolation import apart

ROOM_LIFE = timedelta(days=7)
DUEL_LIFE = timedelta(days=1)


def dead_rooms() -> QuerySet[Room]:
    now = timezone.now()
    games = Game.objects.open().filter(entry__round__room=OuterRef("pk"))
    return Room.objects.filter(
        Q(active_at__lt=now - ROOM_LIFE) | Q(is_duel=True, active_at__lt=now - DUEL_LIFE),
        # As `Room.is_lasting`.
        Q(owner=None) | Q(~Exists(Event.objects.filter(room=OuterRef("pk"))), name=""),
        ~Exists(Event.objects.unfinished().filter(room=OuterRef("pk"))),
        ~Exists(Member.objects.connected().filter(room=OuterRef("pk"))),
        ~Exists(games.filter(last_move_at__gt=now - ROOM_LIFE)),
    )


def close_rooms(rooms: QuerySet[Room]) -> None:
    """Each is checked against the query again under its lock, in case someone has come back."""
    for room_id in list(rooms.values_list("pk", flat=True)):
        with apart(f"Closing room {room_id}"), transaction.atomic():
            if (room := lookup.locked(room_id)) and rooms.filter(pk=room_id).exists():
                membership.close_room(room)


def _expired_invitations() -> QuerySet[Invitation]:
    return Invitation.objects.filter(sent_at__lt=ago(invitations.LIFE))


def _expired_knocks() -> QuerySet[Knock]:
    return Knock.objects.filter(asked_at__lt=ago(door.KNOCK_LIFE))


def _expired_tickets() -> QuerySet[Ticket]:
    return Ticket.objects.filter(asked_at__lt=ago(duels.TICKET_LIFE))


EMPTY_ROOMS = Sweep("Empty rooms closed", dead_rooms, close_rooms, batch_size=3)
INVITATIONS = Sweep(
    "Expired invitations deleted", _expired_invitations, delete_rows, batch_size=200
)
KNOCKS = Sweep("Expired requests to join deleted", _expired_knocks, delete_rows, batch_size=200)
TICKETS = Sweep(
    "Expired places in the duel queue deleted", _expired_tickets, delete_rows, batch_size=200
)

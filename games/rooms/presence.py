"""Who has a room open. It is kept in the database, so that it holds while Redis is away."""

from collections.abc import Collection
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from games.models import Invitation, Member
from games.models.room import GRACE
from games.rooms import invitations, lookup
from games.runtime.isolation import apart

HEARTBEAT_SECONDS = 5
# After this, the process that held the socket is taken to have died.
SILENCE = timedelta(seconds=4 * HEARTBEAT_SECONDS)


def has_gone(member: Member) -> bool:
    return member.away_since is not None and member.away_since < timezone.now() - GRACE


def note_visit(member: Member, *, on_its_page: bool = False) -> None:
    """They have come to the room or used it, which also answers any invitation to it."""
    page = {"has_page": True} if on_its_page else {}
    Member.objects.filter(pk=member.pk).update(visited_at=timezone.now(), **page)
    invitations.withdraw(Invitation.objects.filter(room=member.room_id, receiver=member.player_id))


def report(room_id: int, *, here: Collection[int], departed: Collection[int]) -> None:
    """Record one process's view, by player ids.

    Someone who closes one tab of two may be marked away by mistake. The process that holds the
    other tab hears of that change, and reports again.
    """
    members = Member.objects.admitted().filter(room=room_id)
    arriving = members.filter(player__in=here, heartbeat_at=None)
    leaving = members.connected().filter(player__in=departed).exclude(player__in=here)
    if not (arriving.exists() or leaving.exists()):
        return
    with transaction.atomic():
        if room := lookup.locked(room_id):
            invitations.withdraw(room.invitations.filter(receiver__in=arriving.values("player")))
            arriving.update(heartbeat_at=timezone.now(), away_since=None, has_page=True)
            if room.is_duel:  # Nobody is held to a duel that they would not see begin.
                leaving.update(is_ready=False)
            leaving.update(heartbeat_at=None, away_since=timezone.now())
            room.revise()


@transaction.atomic
def beat(member_ids: Collection[int]) -> None:
    # Waiting for a locked row could deadlock with its room, and the next beat will do.
    members = Member.objects.connected().filter(pk__in=member_ids)
    free = list(members.select_for_update(skip_locked=True).values_list("pk", flat=True))
    Member.objects.filter(pk__in=free).update(heartbeat_at=timezone.now())


def forget_the_silent() -> None:
    silent = Member.objects.filter(heartbeat_at__lt=timezone.now() - SILENCE)
    for room_id, player_id in silent.order_by().values_list("room", "player"):
        with apart(f"Presence in room {room_id}"):
            report(room_id, here=(), departed=[player_id])

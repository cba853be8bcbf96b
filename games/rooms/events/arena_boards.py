"""Keeps everybody in an arena supplied with a board."""

import random
from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from games.errors import Refusal
from games.models import Game, Member, Room, Round
from games.models.modes import modes_with
from games.models.room import GRACE
from games.pacing import give_way
from games.rooms import formats, lookup, rounds
from games.rooms.formats import arena
from games.runtime.shares import Caller

# A board that would open with less time than this left is not worth dealing.
_LAST_CALL = arena.PAUSE + timedelta(seconds=1)


def caller_for(room: Room) -> Caller:
    """The solver shares its time among rooms as it does among addresses."""
    return Caller(address=f"room {room.pk}")


def running_in(event_id: int) -> Round | None:
    in_play = _in_play().filter(event=event_id).exclude(mode__in=modes_with(is_placed=True))
    return in_play.select_related("room").first()


def deal_to_all_who_wait(round_: Round) -> None:
    waiting = list(_waiting(round_).values_list("pk", flat=True))
    # Nobody is always last, and two processes seldom deal for the same player.
    random.shuffle(waiting)
    for member_id in waiting:
        if _waiting(round_).filter(pk=member_id).exists() and not _deal(round_, member_id):
            return
        give_way()


def _deal(round_: Round, member_id: int) -> bool:
    """Returns whether it is worth going on. If not, the next look at the event tries again."""
    try:
        layout = formats.of_round(round_).deal(round_.room, caller_for(round_.room))
    except Refusal:
        return False
    with transaction.atomic():
        room = lookup.locked(round_.room_id)
        if not (room and layout and _in_play().filter(pk=round_.pk).exists()):
            return False
        if room.board != round_.room.board:
            return False
        if member := _waiting(round_).filter(pk=member_id).select_related("player").first():
            arena.give_board(round_, member, layout)
    return True


def _in_play() -> QuerySet[Round]:
    return Round.objects.open().filter(closes_at__gt=timezone.now() + _LAST_CALL)


def _waiting(round_: Round) -> QuerySet[Member]:
    running = Game.objects.open().filter(
        entry__round=round_, entry__is_replaced=False, owner__isnull=False
    )
    present = rounds.players_of(round_.room).exclude(away_since__lt=timezone.now() - GRACE)
    return present.exclude(player__in=running.values("owner"))

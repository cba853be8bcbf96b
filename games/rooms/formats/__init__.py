"""The ways to play a round, each a subclass of `base.Format`."""

from functools import reduce
from operator import or_

from django.db.models import Q
from django.utils import timezone

from games.models import Room, Round
from games.models.round import RoundQuerySet
from games.rooms.formats.base import Format
from games.rooms.formats.coop import Coop
from games.rooms.formats.duel import Duel
from games.rooms.formats.race import Race

FORMATS: dict[tuple[str, bool], Format] = {
    (each.mode, each.is_duel): each for each in (Coop(), Race(), Duel())
}


def of_room(room: Room) -> Format:
    """That of its next round."""
    return FORMATS[room.mode, room.is_duel]


def of_round(round_: Round) -> Format:
    return FORMATS[round_.mode, round_.room.is_duel]


def due(rounds: RoundQuerySet) -> RoundQuerySet:
    """Those that are still open, though time is up or there is nobody left to wait for."""
    now = timezone.now()
    conditions = (
        Q(each.is_due(now), mode=each.mode, room__is_duel=each.is_duel) for each in FORMATS.values()
    )
    return rounds.open().filter(reduce(or_, conditions))

"""The ways to play a round, each a subclass of `base.Format`."""

from functools import reduce
from operator import or_

from django.core.exceptions import ImproperlyConfigured
from django.db.models import Q
from django.utils import timezone

from games.models import Room, Round
from games.models.modes import modes_with
from games.models.round import RoundQuerySet
from games.rooms.formats.arena import Arena
from games.rooms.formats.base import Format, Unknown
from games.rooms.formats.coop import Coop
from games.rooms.formats.duel import Duel
from games.rooms.formats.race import Race

FORMATS: dict[tuple[str, bool], Format] = {
    (each.mode, each.is_duel): each for each in (Coop(), Race(), Duel(), Arena())
}

if _missing := set(modes_with(in_a_room=True)) - {mode for mode, _ in FORMATS}:
    raise ImproperlyConfigured(f"FORMATS has no format for: {', '.join(sorted(_missing))}.")


def of_room(room: Room) -> Format:
    """That of its next round."""
    return _find(room.mode, room.is_duel)


def of_round(round_: Round) -> Format:
    return _find(round_.mode, round_.room.is_duel)


def named(*, mode: str) -> Format:
    return _find(mode, is_duel=False)


def due(rounds: RoundQuerySet) -> RoundQuerySet:
    """Those that are still open, though time is up or there is nobody left to wait for."""
    # Asked every second, and a condition costs far more to build than this query does to run.
    in_play = rounds.open().order_by().values_list("mode", "room__is_duel").distinct()
    conditions = [
        Q(_find(mode, is_duel).is_due(timezone.now()), mode=mode, room__is_duel=is_duel)
        for mode, is_duel in in_play
    ]
    return rounds.open().filter(reduce(or_, conditions)) if conditions else rounds.none()


def _find(mode: str, is_duel: bool) -> Format:
    return FORMATS.get((mode, is_duel)) or Unknown()

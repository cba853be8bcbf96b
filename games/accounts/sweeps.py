"""Guests who cannot come back, and what sessions and sign-ups leave behind."""

from datetime import timedelta

from django.conf import settings
from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from games.accounts import deletion
from games.common.sweeps import Sweep, ago, claim, delete_rows
from games.models import Seat
from games.players import quotas
from games.players.models import Player
from games.runtime.isolation import apart


def _old_guests() -> QuerySet[Player]:
    """A guest is known only by a session, and cannot come back once that has expired."""
    horizon = ago(timedelta(seconds=settings.SESSION_COOKIE_AGE))
    played = Seat.objects.filter(player=OuterRef("pk"), game__last_move_at__gte=horizon)
    idle = Player.objects.filter(~Exists(played), is_guest=True, date_joined__lt=horizon)
    return idle.filter(departure=None).exclude(last_login__gte=horizon)


def _expired_sessions() -> QuerySet[Session]:
    return Session.objects.filter(expire_date__lt=timezone.now())


def _spent_addresses() -> QuerySet[Player]:
    return Player.objects.filter(joined_from__gt="", date_joined__lt=ago(quotas.WINDOW))


def _delete_guests(guests: QuerySet[Player]) -> None:
    for guest in guests:
        with apart(f"Deleting guest {guest.pk}"):
            deletion.delete(guest, wait=False)


@transaction.atomic
def _forget_addresses(players: QuerySet[Player]) -> None:
    players.filter(pk__in=claim(players)).update(joined_from="")


OLD_GUESTS = Sweep("Old guests deleted", _old_guests, _delete_guests, batch_size=1)
SESSIONS = Sweep("Expired sessions deleted", _expired_sessions, delete_rows, batch_size=200)
ADDRESSES = Sweep(
    "Sign-up addresses forgotten", _spent_addresses, _forget_addresses, batch_size=200
)

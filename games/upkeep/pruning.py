"""What is cleared away, and when. Any number of processes may prune at once."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from django.conf import settings
from django.contrib.sessions.models import Session
from django.db import transaction
from django.db.models import Exists, OuterRef, QuerySet
from django.utils import timezone

from games import news
from games.accounts import deletion
from games.core import lifecycle
from games.engine.state import Status
from games.leaderboards.reading import Period
from games.models import Best, Game, Invitation, Seat, Ticket
from games.models.game import ACCESS_CHANGED, SOLITARY
from games.players import quotas
from games.players.models import Player
from games.rooms import duels, invitations, upkeep
from games.runtime.isolation import apart

IDLE_FOR = timedelta(weeks=1)
# SQLite has no queue for its lock: a waiting writer polls, and needs a gap to find.
PAUSE_SECONDS = 0.02


@dataclass(frozen=True)
class Sweep:
    label: str
    stale: Callable[[], QuerySet[Any]]
    clear: Callable[[QuerySet[Any]], object]
    batch_size: int
    """Small enough that a click waiting behind one batch does not notice."""

    def find(self) -> list[Any]:
        """The keys of the stale rows. It takes no lock."""
        return list(self.stale().order_by().values_list("pk", flat=True))

    def batches(self, keys: list[Any]) -> Iterator[list[Any]]:
        for start in range(0, len(keys), self.batch_size):
            yield keys[start : start + self.batch_size]

    def clear_batch(self, keys: list[Any]) -> None:
        """Asks again whether each is stale: its player may have come back since `find`."""
        self.clear(self.stale().filter(pk__in=keys))


def _ago(span: timedelta) -> datetime:
    return timezone.now() - span


def _unstarted_games() -> QuerySet[Game]:
    return _idle_games().filter(status=Status.READY, mode__in=SOLITARY)


def _idle_games() -> QuerySet[Game]:
    return Game.objects.open().known().filter(last_move_at__lt=_ago(IDLE_FOR))


def _old_guests() -> QuerySet[Player]:
    """A guest is known only by a session, and cannot come back once that has expired."""
    horizon = _ago(timedelta(seconds=settings.SESSION_COOKIE_AGE))
    played = Seat.objects.filter(player=OuterRef("pk"), game__last_move_at__gte=horizon)
    idle = Player.objects.filter(~Exists(played), is_guest=True, date_joined__lt=horizon)
    return idle.exclude(last_login__gte=horizon)


def _expired_sessions() -> QuerySet[Session]:
    return Session.objects.filter(expire_date__lt=timezone.now())


def _expired_invitations() -> QuerySet[Invitation]:
    return Invitation.objects.filter(sent_at__lt=_ago(invitations.LIFE))


def _expired_tickets() -> QuerySet[Ticket]:
    return Ticket.objects.filter(asked_at__lt=_ago(duels.TICKET_LIFE))


def _past_bests() -> QuerySet[Best]:
    current = [period.key(timezone.now()) for period in Period]
    # The hour spares a new day's first wins from a machine whose clock is behind.
    return Best.objects.exclude(period__in=current).filter(won_at__lt=_ago(timedelta(hours=1)))


def _spent_addresses() -> QuerySet[Player]:
    return Player.objects.filter(joined_from__gt="", date_joined__lt=_ago(quotas.WINDOW))


def _claim(rows: QuerySet[Any]) -> list[Any]:
    """Lock the rows that nobody else is using. The rest can wait for the next run."""
    return list(rows.select_for_update(of=["self"], skip_locked=True).values_list("pk", flat=True))


@transaction.atomic
def _delete(rows: QuerySet[Any]) -> list[Any]:
    keys = _claim(rows)
    rows.filter(pk__in=keys).delete()
    return keys


def _delete_games(games: QuerySet[Game]) -> None:
    news.announce(ACCESS_CHANGED, _delete(games))


@transaction.atomic
def _abandon(games: QuerySet[Game]) -> None:
    for game_id in _claim(games):
        with apart(f"Ending game {game_id}"), transaction.atomic():
            lifecycle.abandon(game_id)


def _delete_guests(guests: QuerySet[Player]) -> None:
    for guest in guests:
        with apart(f"Deleting guest {guest.pk}"):
            deletion.delete(guest)


@transaction.atomic
def _forget_addresses(players: QuerySet[Player]) -> None:
    players.filter(pk__in=_claim(players)).update(joined_from="")


SWEEPS = (
    Sweep("Unstarted games deleted", _unstarted_games, _delete_games, batch_size=50),
    Sweep("Idle games abandoned", _idle_games, _abandon, batch_size=3),
    Sweep("Empty rooms closed", upkeep.dead_rooms, upkeep.close_rooms, batch_size=3),
    Sweep("Old guests deleted", _old_guests, _delete_guests, batch_size=1),
    Sweep("Expired sessions deleted", _expired_sessions, _delete, batch_size=200),
    Sweep("Expired invitations deleted", _expired_invitations, _delete, batch_size=200),
    Sweep("Expired places in the duel queue deleted", _expired_tickets, _delete, batch_size=200),
    Sweep("Bests of past days and weeks deleted", _past_bests, _delete, batch_size=200),
    Sweep("Sign-up addresses forgotten", _spent_addresses, _forget_addresses, batch_size=200),
)

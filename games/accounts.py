"""An account's life: signing up, taking over a guest's games, bans and deletion."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Any

from django.contrib import messages
from django.contrib.auth import user_logged_in
from django.db import IntegrityError, transaction
from django.db.models import ForeignObjectRel
from django.dispatch import Signal, receiver
from django.http import HttpRequest
from django.utils import timezone

from games import lifecycle, news, privacy, ranking
from games.models import Entry, Game, Member, Mode, Room, Seat
from games.models.game import ACCESS_CHANGED, SOLITARY, GameQuerySet
from games.players.identity import GUEST_KEY
from games.players.models import Block, Friendship, Player, Visibility

merging = Signal()
"""Sent with `guest` and `account`, in the merge's transaction, before any row has moved."""

_UNSHARED_MODES = (*SOLITARY, Mode.DAILY)
_GAMES_PER_DELETE = 100


@transaction.atomic
def register(applicant: Player, guest: Player | None, *, joined_from: str) -> Player:
    """Store an unsaved account, in the guest's row if there is one, so that its games stay put.

    Raises IntegrityError if somebody has taken the name since it was checked.
    """
    guests = Player.objects.select_for_update().filter(is_guest=True)
    account = (guest and guests.filter(pk=guest.pk).first()) or applicant
    account.username, account.email = applicant.username, applicant.email
    account.password = applicant.password
    account.is_guest, account.nickname = False, ""
    account.date_joined, account.joined_from = timezone.now(), joined_from
    account.save()
    ranking.rebuild(account.pk)
    return account


@receiver(user_logged_in)
def _bring_the_guest_along(request: HttpRequest, user: Player, **kwargs: Any) -> None:
    guest_id = request.session.pop(GUEST_KEY, None)
    if guest_id not in (None, user.pk):
        _keep_the_narrower_choice(request, guest_id, user)
        merge(guest_id, user)


def _keep_the_narrower_choice(request: HttpRequest, guest_id: int, account: Player) -> None:
    """Logging in must not put somebody on show who has just asked not to be."""
    guests = Player.objects.filter(pk=guest_id, is_guest=True, is_active=True)
    choices = guests.values_list("default_visibility", flat=True)
    narrowest = Visibility(Visibility.narrowest(account.default_visibility, *choices))
    if narrowest != account.default_visibility:
        privacy.choose(account, narrowest)
        told = f"Who may watch your games: {narrowest.label}, as you chose before logging in."
        messages.info(request, told, fail_silently=True)


@transaction.atomic
def merge(guest_id: int, account: Player) -> None:
    """Hand everything that points at a guest to an account, and delete the guest."""
    games = _lock_rooms_and_games(guest_id)
    guests = Player.objects.select_for_update().filter(is_guest=True, is_active=True)
    if not (guest := guests.filter(pk=guest_id).first()):
        return
    merging.send(Player, guest=guest, account=account)
    # These games are about to bear the account's name, so its choice covers them too.
    privacy.hold_to(games, guest.pk, privacy.locked_choices([account])[account.pk])
    for relation in Player._meta.get_fields(include_hidden=True):
        if isinstance(relation, ForeignObjectRel) and not relation.many_to_many:
            _repoint(relation, guest, account)
    for block in Block.objects.of([account.pk]).select_related("blocker", "blocked"):
        Friendship.objects.between(block.blocker, block.blocked).delete()
    if not account.preferences:
        Player.objects.filter(pk=account.pk).update(preferences=guest.preferences)
    guest.delete()
    games.revise()
    ranking.rebuild(account.pk)


def set_banned(players: Iterable[Player], *, banned: bool) -> None:
    """A ban ends a player's sessions and takes them off every table, until it is lifted."""
    for player in players:
        with transaction.atomic():
            player.is_active = not banned
            player.save(update_fields=["is_active"])
            ranking.rebuild(player.pk)


def delete(player: Player) -> None:
    """Remove a player and their own games. Shared games stay, with a nameless seat."""
    own = player.games.filter(mode__in=_UNSHARED_MODES)
    # In small transactions, since everybody's moves wait while SQLite deletes.
    while ids := list(own.values_list("pk", flat=True)[:_GAMES_PER_DELETE]):
        with transaction.atomic():
            Game.objects.filter(pk__in=ids).locked().delete()
            news.announce(ACCESS_CHANGED, ids)
    with transaction.atomic():
        shared = _lock_rooms_and_games(player.pk)
        for race in shared.open().filter(mode=Mode.RACE):
            lifecycle.abandon(race.pk)
        own.delete()
        player.delete()
        shared.revise()


def _lock_rooms_and_games(player_id: int) -> GameQuerySet:
    """In the order in which a room takes them. Returns the games in which the player has a seat."""
    theirs = Member.objects.filter(player=player_id).values("room")
    rooms = list(Room.objects.filter(pk__in=theirs).order_by("pk").select_for_update(no_key=True))
    in_rounds = Entry.objects.filter(round__room__in=rooms, round__closed_at=None)
    seated = list(Seat.objects.filter(player=player_id).values_list("game", flat=True))
    Game.objects.filter(pk__in=[*seated, *in_rounds.values_list("game", flat=True)]).locked()
    return Game.objects.filter(pk__in=seated)


def _repoint(relation: ForeignObjectRel, guest: Player, account: Player) -> None:
    """Where a constraint allows only one of two rows, the account's own is kept."""
    name = relation.field.name
    rows = relation.field.model._base_manager.filter(**{name: guest})
    with suppress(IntegrityError), transaction.atomic():
        rows.update(**{name: account})
        return
    for pk in list(rows.values_list("pk", flat=True)):
        with suppress(IntegrityError), transaction.atomic():
            rows.filter(pk=pk).update(**{name: account})

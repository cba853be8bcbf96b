"""Taking over what somebody did as a guest, when they log in."""

from typing import Any

from django.contrib import messages
from django.db import transaction
from django.http import HttpRequest

from games.accounts import belongings
from games.common.belongings import hand_over
from games.core import privacy
from games.players.identity import GUEST_KEY
from games.players.models import Player, Visibility


def bring_the_guest_along(request: HttpRequest, user: Player, **kwargs: Any) -> None:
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
    belongings.lock_rooms_and_games(guest_id)
    guests = Player.objects.select_for_update().filter(is_guest=True, is_active=True)
    if not (guest := guests.filter(pk=guest_id).first()):
        return
    for feature in belongings.of_each_feature():
        feature.merge(guest, account)
    # None is ours, but an app that a host has added must not lose its rows.
    for model, field in belongings.unclaimed_relations():
        hand_over(model, field, guest, account)
    if not account.preferences:
        Player.objects.filter(pk=account.pk).update(preferences=guest.preferences)
    guest.delete()

"""The long part of a deletion or a merge, in batches that any process can take up.

A batch leaves nothing to remember: what is still to do is whatever still points at the player.
"""

import time
from datetime import timedelta

from django.db import transaction
from django.utils import timezone

from games.accounts import belongings
from games.common.belongings import Batches, hand_over
from games.models import Departure
from games.pacing import give_way
from games.players.models import Player

# A stint lasts for both, so that a small account is finished in one on a busy machine too.
STINT_BATCHES = 20
STINT_SECONDS = 1
LONGEST_STINT_SECONDS = 5
# It only spares work: two processes on one departure do no harm.
CLAIM = timedelta(seconds=10)


def record(player: Player, *, heir: Player | None = None) -> None:
    """Call it in the transaction that begins the departure. The caller has the first claim."""
    claim = {"heir": heir, "claimed_until": timezone.now() + CLAIM}
    Departure.objects.update_or_create(player=player, defaults=claim)


def finish(player_id: int) -> None:
    while not work_on(player_id):
        pass


def work_on(player_id: int) -> bool:
    """Do one stint. Returns whether the player is gone. If not, a serving process goes on."""
    row = Departure.objects.filter(player=player_id)
    departure = row.select_related("player", "heir").first()
    if departure is None:
        return True
    began = time.monotonic()
    for done, _ in enumerate(_batches(departure), 1):
        give_way()
        limit = STINT_SECONDS if done >= STINT_BATCHES else LONGEST_STINT_SECONDS
        is_over = time.monotonic() - began >= limit
        # An heir who is deleted meanwhile turns the merge into a deletion.
        if is_over or (departure.heir and not row.filter(heir=departure.heir).exists()):
            break
    else:
        if _remove(departure):
            return True
    leave_for_later(player_id)
    return False


def leave_for_later(player_id: int) -> None:
    Departure.objects.filter(player=player_id).update(claimed_until=timezone.now())


def take_a_turn() -> bool:
    """Work on the departure that has waited longest. Returns whether there was any."""
    now = timezone.now()
    waiting = Departure.objects.filter(claimed_until__lte=now)
    departure = waiting.order_by("claimed_until").first()
    if departure and waiting.filter(pk=departure.pk).update(claimed_until=now + CLAIM):
        work_on(departure.pk)
    return departure is not None


def _batches(departure: Departure) -> Batches:
    player, heir = departure.player, departure.heir
    for feature in belongings.of_each_feature():
        yield from feature.merge_the_rest(player, heir) if heir else feature.delete_the_rest(player)


@transaction.atomic
def _remove(departure: Departure) -> bool:
    player = Player.objects.select_for_update().filter(pk=departure.pk).first()
    if player is None:
        return True
    # A request that was already under way may have given them one more game.
    if player.seats.exists():
        return False
    if departure.heir:
        # None is ours, but an app that a host has added must not lose its rows.
        for model, field in belongings.unclaimed_relations():
            hand_over(model, field, player, departure.heir)
    player.delete()
    return True

from collections.abc import Iterable

from django.db import transaction

from games.leaderboards import ranking
from games.players.models import Player


def set_banned(players: Iterable[Player], *, banned: bool) -> None:
    """A ban ends a player's sessions and takes them off every leaderboard, until it is lifted."""
    for player in players:
        # A ban needs no look at their games, so nothing that they do can put it off.
        with transaction.atomic() if banned else ranking.rebuilding([player.pk]):
            stored = Player.objects.select_for_update(no_key=True).filter(pk=player.pk)
            if stored.filter(deleted_at=None).first():
                player.is_active = not banned
                player.save(update_fields=["is_active"])
            if banned:
                ranking.strike_off(player)

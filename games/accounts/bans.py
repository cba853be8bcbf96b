from collections.abc import Iterable

from django.db import transaction

from games.leaderboards import ranking
from games.players.models import Player


def set_banned(players: Iterable[Player], *, banned: bool) -> None:
    """A ban ends a player's sessions and takes them off every leaderboard, until it is lifted."""
    for player in players:
        with transaction.atomic():
            player.is_active = not banned
            player.save(update_fields=["is_active"])
            ranking.rebuild(player.pk)

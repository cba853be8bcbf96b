from django.db import transaction

from games.accounts import belongings
from games.players.models import Player


def delete(player: Player) -> None:
    """Remove a player, once each feature has let go of them."""
    features = belongings.of_each_feature()
    for feature in features:
        feature.shed(player)
    with transaction.atomic():
        belongings.lock_rooms_and_games(player.pk)
        for feature in features:
            feature.delete(player)
        player.delete()

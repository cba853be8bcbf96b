"""The games that a player can learn from."""

from django.db.models import QuerySet

from games import access
from games.models import Game
from games.models.modes import modes_with
from games.players.models import Player

LOOKED_AT = 200


def recent_games(player: Player) -> QuerySet[Game]:
    """Newest first. None is a team's, where a move may have been another's, or still in play."""
    ended = player.games.filter(ended_at__isnull=False)  # In the words of its index.
    latest = ended.order_by("-ended_at").values_list("pk", flat=True)[:LOOKED_AT]
    games = Game.objects.filter(pk__in=list(latest), mode__in=modes_with(is_team=False))
    return access.out_of_play(games).order_by("-ended_at")

from collections.abc import Sequence

from django.db.models import QuerySet

from games.models import Game
from games.models.modes import modes_with
from games.players.models import Player, Visibility


def sources_of(player: Player, visibilities: Sequence[Visibility]) -> list[QuerySet[Game]]:
    """The player's ended games with these audiences, in parts that have no game in common.

    Each audience is a part, so that an index skips the games that the viewer may not see.
    """
    return [*own_games(player, visibilities), team_games(player, visibilities)]


def own_games(player: Player, visibilities: Sequence[Visibility]) -> list[QuerySet[Game]]:
    own = _dealt_and_ended().filter(owner=player).exclude(mode__in=modes_with(is_team=True))
    return [own.filter(visibility=visibility) for visibility in visibilities]


def team_games(player: Player, visibilities: Sequence[Visibility]) -> QuerySet[Game]:
    """Teammates have a say in who sees these, so `access` must still be asked about each."""
    seated = player.seats.filter(is_alone=False).values("game")
    teams = _dealt_and_ended().filter(pk__in=seated, mode__in=modes_with(is_team=True))
    return teams.filter(visibility__in=visibilities)


def _dealt_and_ended() -> QuerySet[Game]:
    return Game.objects.filter(bbbv__isnull=False)  # In the words of its index.

from django.db import transaction

from games import news
from games.common.belongings import Belongings
from games.core import lifecycle, privacy
from games.models import Game, Seat
from games.models.game import GameQuerySet
from games.models.modes import modes_with
from games.news.events import AccessChanged
from games.players.models import Player

_GAMES_PER_DELETE = 100


class Games(Belongings):
    """A player's own games go with them. Shared games stay, with a nameless seat."""

    relations = [(Game, "owner"), (Seat, "player")]

    def merge(self, guest: Player, account: Player) -> None:
        games = _seating(guest)
        # These games are about to bear the account's name, so its choice covers them too.
        privacy.hold_to(games, guest.pk, privacy.locked_choices([account])[account.pk])
        super().merge(guest, account)
        games.revise()

    def shed(self, player: Player) -> None:
        # In small transactions, since everybody's moves wait while SQLite deletes.
        while ids := list(_own(player).values_list("pk", flat=True)[:_GAMES_PER_DELETE]):
            with transaction.atomic():
                Game.objects.filter(pk__in=ids).locked().delete()
                news.send_on_commit(*map(AccessChanged, ids))

    def delete(self, player: Player) -> None:
        games = _seating(player)
        for race in games.open().filter(mode__in=modes_with(is_placed=True)):
            lifecycle.abandon(race.pk)
        _own(player).delete()
        games.revise()


def _seating(player: Player) -> GameQuerySet:
    """The games in which the player has a seat now, whoever gets it later."""
    return Game.objects.filter(pk__in=list(player.seats.values_list("game", flat=True)))


def _own(player: Player) -> GameQuerySet:
    return player.games.filter(mode__in=modes_with(outlives_player=False))

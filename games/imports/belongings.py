from games.common.belongings import Batches, Belongings, in_batches
from games.imports.models import Import
from games.models import Game
from games.players.models import Player


class Files(Belongings):
    """A file that both had imported stays once, as the account's game."""

    relations = [(Import, "player")]

    def merge(self, guest: Player, account: Player) -> None:
        guest.imports.exclude(digest__in=account.imports.values("digest")).update(player=account)

    def merge_the_rest(self, guest: Player, account: Player) -> Batches:
        for games in in_batches(Game.objects.filter(imported__player=guest)):
            Game.objects.filter(pk__in=list(games.values_list("pk", flat=True))).delete()
            yield

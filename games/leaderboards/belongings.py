from games.common.belongings import Batches, Belongings
from games.leaderboards import ranking
from games.models import Best, BestSpeed, BestSum
from games.players.models import Player


class Bests(Belongings):
    relations = [(Best, "player"), (BestSpeed, "player"), (BestSum, "player")]

    def merge(self, guest: Player, account: Player) -> None:
        """A guest has none."""

    def merge_the_rest(self, guest: Player, account: Player) -> Batches:
        """Bests follow from games, so this comes after those have changed hands."""
        ranking.rebuild(account.pk)
        yield from ()  # No pause: whoever began again from here would only come back to it.

    def delete(self, player: Player) -> None:
        ranking.strike_off(player)

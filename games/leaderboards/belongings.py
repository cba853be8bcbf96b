from games.common.belongings import Belongings
from games.leaderboards import ranking
from games.models import Best
from games.players.models import Player


class Bests(Belongings):
    relations = [(Best, "player")]

    def merge(self, guest: Player, account: Player) -> None:
        """Bests follow from games, so this comes after those have changed hands."""
        ranking.rebuild(account.pk)

from games.common.belongings import Batches, Belongings, hand_over_rows, in_batches
from games.ghosts import races
from games.ghosts.models import GhostRace, Notice
from games.players.models import Player, Visibility


class Races(Belongings):
    """A race is its racer's game. When its ghost's audience narrows or goes, so does its own."""

    relations = [(GhostRace, "rival"), (Notice, "receiver"), (Notice, "racer")]

    def merge(self, guest: Player, account: Player) -> None:
        pass

    def merge_the_rest(self, guest: Player, account: Player) -> Batches:
        # The account's choice is about to cover the guest's wins.
        yield from races.narrow(GhostRace.objects.filter(rival=guest), account.default_visibility)
        for model, field in self.relations:
            for rows in in_batches(model._base_manager.filter(**{field: guest})):
                hand_over_rows(rows, field, account)
                rows.delete()
                yield

    def delete_the_rest(self, player: Player) -> Batches:
        yield from races.narrow(GhostRace.objects.filter(rival=player), Visibility.PRIVATE)
        yield from super().delete_the_rest(player)

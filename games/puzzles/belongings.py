from django.db import transaction

from games.common.belongings import Batches, Belongings, hand_over, hand_over_rows, in_batches
from games.players.models import Player
from games.puzzles.models import FirstAnswer, Mistake, Puzzler, Rush


class Puzzling(Belongings):
    relations = [
        (Puzzler, "player"),
        (Rush, "player"),
        (FirstAnswer, "player"),
        (Mistake, "player"),
    ]

    def merge(self, guest: Player, account: Player) -> None:
        """Of two ratings the surer stands, and of two rushes the later."""
        if not Puzzler.objects.filter(player=guest).exists():
            return
        guests, own = Puzzler.locked(guest), Puzzler.locked(account)
        if guests.sigma < own.sigma:
            own.mu, own.sigma = guests.mu, guests.sigma
        own.solved += guests.solved
        own.missed += guests.missed
        own.best_rush = max(own.best_rush, guests.best_rush)
        for theme, place in guests.places.items():
            own.places[theme] = max(place, own.places.get(theme, 0))
        own.save()
        guests.delete()
        rushes = Rush.objects.filter(player__in=[guest, account]).order_by("-ends_at")
        for earlier in rushes[1:]:
            earlier.delete()
        hand_over(Rush, "player", guest, account)

    def merge_the_rest(self, guest: Player, account: Player) -> Batches:
        for model in Mistake, FirstAnswer:
            for rows in in_batches(model.objects.filter(player=guest)):
                with transaction.atomic():
                    hand_over_rows(rows, "player", account)
                    rows.delete()
                yield

"""All that points at a player: each feature's share of it, and the accounts' own."""

from django.conf import settings
from django.contrib.admin.models import LogEntry
from django.db import transaction
from django.db.models import ForeignObjectRel, Model, Q, QuerySet
from django.utils.module_loading import import_string

from games import news
from games.common.belongings import Batches, Belongings, hand_over_rows, in_batches
from games.core.belongings import in_sight
from games.models import Departure, Entry, Game, History, Room, Tally
from games.news.events import PlayerChanged
from games.players.models import Block, Friendship, Player


class Friends(Belongings):
    relations = [
        (Friendship, "sender"),
        (Friendship, "receiver"),
        (Block, "blocker"),
        (Block, "blocked"),
    ]

    def merge(self, guest: Player, account: Player) -> None:
        """Blocks are copied, as they must also hold for the games that the guest still has."""
        both = {guest.pk, account.pk}
        blockers = set(guest.blocks_received.values_list("blocker", flat=True)) - both
        blocked = set(guest.blocks_made.values_list("blocked", flat=True)) - both
        copies = [Block(blocker_id=pk, blocked=account) for pk in blockers]
        copies += [Block(blocker=account, blocked_id=pk) for pk in blocked]
        Block.objects.bulk_create(copies, ignore_conflicts=True)
        if copies:
            _across_a_block(account, blockers | blocked).delete()
            news.send_on_commit(PlayerChanged(account.pk))

    def merge_the_rest(self, guest: Player, account: Player) -> Batches:
        blocks = Block.objects.of([account.pk]).values_list("blocker", "blocked")
        kept_apart = {pk for pair in blocks for pk in pair} - {account.pk}
        for field, other in ("sender", "receiver"), ("receiver", "sender"):
            for rows in in_batches(Friendship.objects.filter(**{field: guest})):
                with transaction.atomic():
                    welcome = set(rows.values_list(other, flat=True)) - kept_apart
                    hand_over_rows(rows.filter(**{f"{other}__in": welcome}), field, account)
                    rows.delete()
                yield
        yield from self.delete_the_rest(guest)


def _across_a_block(player: Player, others: set[int]) -> QuerySet[Friendship]:
    return Friendship.objects.filter(
        Q(sender=player, receiver__in=others) | Q(receiver=player, sender__in=others)
    )


class Bookkeeping(Belongings):
    """It describes one player's row, so none of it is handed over."""

    relations = [
        (Departure, "player"),
        (Departure, "heir"),
        (History, "player"),
        (Tally, "player"),
    ]

    def merge(self, guest: Player, account: Player) -> None:
        pass

    def delete_the_rest(self, player: Player) -> Batches:
        yield from ()


class StaffRecords(Belongings):
    relations = [
        (LogEntry, "user"),
        (Player.groups.through, "player"),
        (Player.user_permissions.through, "player"),
    ]


def of_each_feature() -> list[Belongings]:
    return [import_string(path)() for path in settings.BELONGINGS]


def unclaimed_relations() -> list[tuple[type[Model], str]]:
    """The foreign keys to a player that no feature answers for."""
    claimed = {relation for feature in of_each_feature() for relation in feature.relations}
    relations = (
        (each.field.model, each.field.name)
        for each in Player._meta.get_fields(include_hidden=True)
        if isinstance(each, ForeignObjectRel) and not each.many_to_many
    )
    return [relation for relation in relations if relation not in claimed]


def lock_rooms_and_games(player_id: int) -> None:
    """All at once, and in the order in which a room takes them."""
    rooms = Room.objects.lock_those_that_know(player_id)
    in_rounds = Entry.objects.filter(
        round__room__in=rooms,
        round__room__members__player=player_id,
        round__closed_at=None,
        is_replaced=False,
    )
    seated = in_sight(player_id).values_list("pk", flat=True)
    Game.objects.filter(pk__in=[*seated, *in_rounds.values_list("game", flat=True)]).locked()
